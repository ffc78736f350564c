from dataclasses import MISSING, asdict, fields, make_dataclass
from inspect import signature

from corpusdb import records
from corpusdb.checksums import checksum
from corpusdb.pipeline.summarize.systems import SystemInput
from corpusdb.records import Document
from corpusdb.summarize.features import Described, SourceSentence
from corpusdb.summarize.pi import Examples
from corpusdb.summarize.pi_best import Lesson

STORY = Document("X1", "2031-03-12", None, "The levee broke.")
FIELDS = [
    each.name if each.default is MISSING else (each.name, each.type, each.default)
    for each in fields(Document)
]


def test_each_kind_of_record_keeps_the_checksum_that_corpora_have_stored():
    names = "Document Topic Summary Part Contributor SCU Reference Pyramid TargetSCU TargetPyramid"
    kinds = [getattr(records, name) for name in names.split()]
    made = [
        kind(**{k: k for k, v in signature(kind).parameters.items() if v.default is v.empty})
        for kind in (*kinds, SourceSentence, Described, SystemInput, Examples, Lesson)
    ]
    assert checksum(made).startswith("ca2607d59705d3ba")


def test_a_new_field_counts_only_where_it_is_set():
    later = make_dataclass("Document", [*FIELDS, ("language", str, "en")])
    assert checksum(later(**asdict(STORY))) == checksum(STORY)
    assert checksum(later(**asdict(STORY), language="fr")) != checksum(STORY)


def test_the_order_of_the_fields_does_not_count():
    turned = make_dataclass("Document", FIELDS[::-1], kw_only=True)
    assert checksum(turned(**asdict(STORY))) == checksum(STORY)
