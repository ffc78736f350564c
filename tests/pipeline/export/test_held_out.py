"""No article, and no version of a row, is both trained and tested on."""

import json
from pathlib import Path

import pytest

from corpusdb import Corpus, CorpusError
from corpusdb.db.database import Database
from corpusdb.pipeline.docset.selection import select_docsets
from corpusdb.pipeline.docset.topic_groups import topic_groups
from tests.invented import write

MILL, BRIDGE, SCHOOL, FAIR, ZOO = NEWS = [
    {"article": article, "summary": summary}
    for article, summary in [
        ("The mill closed in May. Workers were told by letter.", "Mill workers lose their jobs."),
        ("The bridge opened in June. Cars queued for hours.", "New bridge draws queues."),
        ("A school flooded on Friday. Pupils went home.", "Flood shuts a school."),
        ("Our fair ended early. Rain kept crowds away.", "Rain spoils the fair."),
        ("Two pandas reached this zoo. Tickets sold out.", "Pandas fill the zoo."),
    ]
]
DOCUMENT = {"article": "The old mill closed in June. Workers were told by letter."}
REFERENCE = {"summary": "Mill workers lose all their jobs."}
REWRITTEN = {"article": "A factory shut its gates for good.", "summary": "Staff are laid off."}


def build(corpus, folder="news", **tables):
    files = {f"{name}.jsonl": "\n".join(map(json.dumps, rows)) for name, rows in tables.items()}
    assert corpus.build(write(Path(folder), files)).ingest.refused == []


def named(**rows):
    return [row | {"id": name} for name, row in rows.items()]


def read(file, column="docset"):
    return [json.loads(line)[column] for line in Path(file).read_text().splitlines()]


def group_sizes(target):
    with Database(str(target)).read() as connection:
        return [len(group) for group in topic_groups(connection, select_docsets(connection))]


@pytest.mark.parametrize("split", ["validation", "test", "ca_test"])
def test_a_held_out_article_stays_out_of_train_and_is_counted(corpus, split):
    copy = {"article": MILL["article"].upper().replace(".", " ."), "summary": "Other words."}
    train = [row | {"split": "train"} for row in named(a=MILL, b=BRIDGE)]
    build(corpus, all=[*train, *named(c=copy | {"split": split})])
    result = corpus.export("extractive", "out/")
    assert (read("out/train.jsonl"), read(f"out/{split}.jsonl")) == (["b"], ["c"])
    assert result.card["counts"]["left_out_of_train"] == 1
    assert "left 1 docset out of train" in result.warnings[0]


def test_every_export_with_the_publishers_split_leaves_it_out(corpus):
    build(corpus, train=named(a=MILL, b=BRIDGE))
    build(corpus, "other", test=named(b=MILL))
    build(corpus, "bare", rows=named(c=MILL, d=FAIR))
    for options in ({}, {"style": "memsum"}, {"docset": ["a", "b"]}):
        assert corpus.export("extractive", "a.jsonl", dataset="news", **options) == 1
    corpus.export("sentences", "out/", unjudged=True)
    assert set(read("out/train.jsonl")) == {"b", "d"}
    assert corpus.export("extractive", "a.jsonl", folds=2) == 5
    assert corpus.export("sentences", "a.jsonl", unjudged=True) == 10
    with pytest.raises(CorpusError, match="held out too, so no rows are left; --split"):
        corpus.export("extractive", "a.jsonl", docset="a")


def test_neither_boilerplate_nor_a_chain_takes_a_docset_out(corpus):
    def row(*texts):
        return {"documents": [*texts, "This page uses cookies."], "summary": "It happened."}

    a, b, c, d, e = (each["article"] for each in NEWS)
    build(corpus, train=named(a=row(a, b), b=row(b, c), c=row(d)), test=named(d=row(a, e)))
    counts = corpus.export("extractive", "out/").card["counts"]
    assert read("out/train.jsonl") == ["b", "c"]
    assert (counts["left_out_of_train"], counts["sharing_boilerplate"]) == (1, 2)


def test_an_article_with_many_rows_is_no_boilerplate(corpus):
    queries = [MILL | {"query": f"Why {n}?"} for n in range(12)]
    build(corpus, train=[*queries, BRIDGE], test=[MILL])
    assert corpus.export("extractive", "out/") == 2


def test_rows_that_share_only_an_id_are_unrelated(corpus):
    build(corpus, train=named(x=MILL), test=named(x=BRIDGE))
    assert corpus.export("extractive", "out/") == 2
    assert group_sizes(corpus.file) == [1, 1]


@pytest.mark.parametrize("edit", [DOCUMENT, REFERENCE, DOCUMENT | REFERENCE], ids="+".join)
@pytest.mark.parametrize(
    "others", [[BRIDGE, SCHOOL], [FAIR, BRIDGE, ZOO, SCHOOL], [SCHOOL]], ids=len
)
def test_an_edited_row_stays_with_its_old_version_wherever_it_stands(corpus, edit, others):
    build(corpus, rows=[BRIDGE, MILL, SCHOOL])
    build(corpus, rows=[*others[:-1], MILL | edit, others[-1]])
    corpus.export("extractive", "a.jsonl", folds=max(len(others), 2) + 1)
    folds = zip(read("a.jsonl", "sentences"), read("a.jsonl", "fold"), strict=True)
    old, new = (fold for sentences, fold in folds if "mill" in sentences[0])
    assert old == new


def test_a_row_that_is_rewritten_is_known_by_its_place(corpus):
    build(corpus, rows=[BRIDGE, MILL, SCHOOL])
    build(corpus, rows=[ZOO, BRIDGE, REWRITTEN, SCHOOL])
    assert sorted(group_sizes(corpus.file)) == [1, 1, 1, 2]


def test_a_near_copy_does_not_hide_a_rows_new_version(corpus):
    copy = MILL | {"article": f"{MILL['article']} More soon."}
    build(corpus, rows=[MILL, copy])
    build(corpus, rows=[copy, MILL | {"article": MILL["article"].replace("May", "June")}])
    assert group_sizes(corpus.file) == [3]


def test_a_deleted_row_joins_no_rows_that_only_follow_its_template(corpus):
    table = [
        {"article": f"The council met again on day {n}.", "summary": "It met."} for n in range(8)
    ]
    build(corpus, rows=table)
    build(corpus, rows=table[:-1])
    assert group_sizes(corpus.file) == [1] * 8


def test_a_deleted_test_row_does_not_take_the_next_row_out_of_train(corpus):
    build(corpus, rows=[MILL | {"split": "test"}, BRIDGE | {"split": "train"}])
    build(corpus, rows=[BRIDGE | {"split": "train"}])
    assert corpus.export("extractive", "out/") == 2


def test_editing_every_row_of_a_shifted_table_joins_no_others(target):
    build(corpus := Corpus(target), rows=NEWS[:4])
    edited = [row | {"article": f"{row['article']} More soon."} for row in NEWS[:4]]
    build(corpus, rows=[ZOO, *edited])
    assert sorted(group_sizes(target)) == [1, 2, 2, 2, 2]


@pytest.mark.parametrize("edit", [{}, DOCUMENT, DOCUMENT | REFERENCE], ids=len)
def test_a_row_that_moves_to_test_takes_its_old_version_out_of_train(corpus, edit):
    build(corpus, train=[MILL, BRIDGE], test=[SCHOOL])
    build(corpus, train=[BRIDGE], test=[SCHOOL, MILL | edit])
    corpus.export("extractive", "out/")
    assert read("out/train.jsonl", "summary") == [[BRIDGE["summary"]]]
    assert len(read("out/test.jsonl")) == 2
