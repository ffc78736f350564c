from dataclasses import astuple, fields, make_dataclass

from corpusdb.checksums import checksum
from corpusdb.records import Document

STORY = Document("X1", "2031-03-12", None, "The levee broke.")


def test_a_new_field_counts_only_where_it_is_set():
    known = [each.name for each in fields(Document)]
    later = make_dataclass("Document", [*known, ("language", str, "en")])
    assert checksum(later(*astuple(STORY))) == checksum(STORY)
    assert checksum(later(*astuple(STORY), "fr")) != checksum(STORY)


def test_the_order_of_the_fields_does_not_count():
    known = [each.name for each in fields(Document)]
    assert checksum(make_dataclass("Document", known[::-1])(*astuple(STORY)[::-1])) == checksum(
        STORY
    )
