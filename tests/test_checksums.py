from dataclasses import MISSING, asdict, fields, make_dataclass

from corpusdb.checksums import checksum
from corpusdb.records import Document

STORY = Document("X1", "2031-03-12", None, "The levee broke.")
FIELDS = [
    each.name if each.default is MISSING else (each.name, each.type, each.default)
    for each in fields(Document)
]


def test_a_new_field_counts_only_where_it_is_set():
    later = make_dataclass("Document", [*FIELDS, ("language", str, "en")])
    assert checksum(later(**asdict(STORY))) == checksum(STORY)
    assert checksum(later(**asdict(STORY), language="fr")) != checksum(STORY)


def test_the_order_of_the_fields_does_not_count():
    turned = make_dataclass("Document", FIELDS[::-1], kw_only=True)
    assert checksum(turned(**asdict(STORY))) == checksum(STORY)
