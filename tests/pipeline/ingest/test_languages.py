"""A docset's language: how it is stored, what it changes, and which steps refuse it."""

import json
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import create_engine

from corpusdb import Corpus, CorpusError, Scorer
from corpusdb.db.migrate import alembic_config
from corpusdb.db.views import renewed, view_definitions
from tests.floods import change, rows
from tests.invented import write

TEXTS = {
    "en": ["The mill closed in May.", "Workers were told of it by letter."],
    "de": [
        "Der Rat hat am 3. Oktober 40 Mrd. Euro bewilligt.",
        "Die Bürger sind größtenteils dafür.",
    ],
    "zh": ["工厂五月关闭了。", "工人收到了通知。", "老板说关税太高。"],
}
LEXICAL = {"similarity": "lexical"}


def table(**more):
    lines = (
        {"docset": code, "documents": [("" if code == "zh" else " ").join(text)]}
        | {"references": [text[1]], **{key: [text[1]] for key in more}}
        for code, text in TEXTS.items()
    )
    Path("rows.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return "rows.jsonl"


def languages(corpus):
    return dict(rows(corpus, "SELECT docset, language FROM docset_topic"))


def sentences(corpus, docset):
    query = f"SELECT text FROM sentence_label WHERE docset = '{docset}' ORDER BY position"
    return [text for (text,) in rows(corpus, query)]


@pytest.fixture
def mixed(corpus):
    corpus.build(table(scus=True, peers=True))
    return corpus


@pytest.mark.parametrize("more", [{}, {"scus": True}])
def test_each_docset_is_cut_and_labelled_in_its_own_language(corpus, more):
    corpus.build(table(**more))
    assert languages(corpus) == {code: code for code in TEXTS}
    corpus.export("extractive", to="out.jsonl")
    for row in map(json.loads, Path("out.jsonl").read_text().splitlines()):
        assert row["sentences"] == TEXTS[row["docset"]]
        assert row["oracle"] == [0, 1, 0][: len(row["sentences"])]


def test_the_option_changes_a_stored_table_and_holds_until_it_is_taken_back(corpus):
    corpus.build(table())
    assert corpus.build(table(), language="en").ingest.resplit == 2
    corpus.build(table(peers=True))
    assert set(languages(corpus).values()) == {"en"} and len(sentences(corpus, "zh")) == 1
    corpus.build(table(peers=True), language="auto")
    assert languages(corpus)["zh"] == "zh" and sentences(corpus, "zh") == TEXTS["zh"]


def test_a_long_chinese_document_is_no_endless_sentence(corpus):
    write(
        Path(), {"rows.jsonl": json.dumps({"docset": "zh", "documents": [TEXTS["zh"][0] * 3000]})}
    )
    assert corpus.ingest("rows.jsonl").refused == [] and len(sentences(corpus, "zh")) == 3000


def test_an_upgrade_finds_the_languages_and_the_next_build_cuts_anew(corpus, caplog):
    corpus.build(table(), language="en")
    older = """
        ALTER TABLE docset DROP COLUMN language;
        ALTER TABLE docset DROP COLUMN given_language;
        ALTER TABLE document DROP COLUMN language;
        UPDATE alembic_version SET version_num = '0012'
    """
    change(corpus.file, "".join(f"DROP VIEW {name};" for name in view_definitions()) + older)
    with create_engine(f"sqlite:///{corpus.file}").begin() as connection, renewed(connection):
        command.upgrade(config := alembic_config(connection), "0013")
        command.stamp(config, "head")
    assert languages(corpus) == {code: code for code in TEXTS}
    assert "German (de) and Chinese (zh)" in caplog.text
    corpus.build(table())
    assert sentences(corpus, "de") == TEXTS["de"]


def test_rouge_counts_words_or_characters_and_says_so(mixed):
    write(Path(), {"mine.txt": "工人没有通知。", "ref.txt": TEXTS["zh"][1]})
    (stored,) = mixed.score("mine.txt", docset="zh", metric="rouge-1")
    (loose,) = Corpus.rouge("mine.txt", ref="ref.txt", metric="rouge-1")
    alone = Scorer("rouge-1").score("工人没有通知。", references=TEXTS["zh"][1])
    assert stored["score"] == loose["recall"] == alone.score == round(4 / 7, 5)
    for signature in (stored["signature"], loose["signature"], alone.signature):
        assert "stem:no" in signature and "language:zh|tokens:characters" in signature
    assert Corpus.rouge("mine.txt", ref="ref.txt", metric="rouge-1", words=2)[0]["recall"] == 1
    # In English these would be gr, e and n.
    assert Scorer("rouge-1", language="de").score("grün", references="Größe").score == 0
    (ranked,) = mixed.evaluate(metric="rouge-l", docset="zh", resamples=10)
    assert (ranked["score"], ranked["words"]) == (1, 7)


@pytest.mark.parametrize("solver", ["exact", "greedy"])
def test_the_oracle_keeps_to_a_limit_in_characters(mixed, solver):
    (row,) = mixed.oracle(metric="rouge-2", solver=solver, words=7, docset="zh")
    assert (row["text"], row["score"], row["words"]) == (TEXTS["zh"][1], 1, 7)
    assert "tokens:characters" in row["signature"]
    assert mixed.oracle(metric="rouge-2", solver=solver, words=6, docset="zh")[0]["text"] == ""


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("score", LEXICAL),
        ("score", {"metric": "ap", **LEXICAL}),
        ("evaluate", {"resamples": 10, **LEXICAL}),
        ("autolabel", LEXICAL),
        ("oracle", LEXICAL),
        ("summarize", {"system": "icsi"}),
        ("generate", {"metric": "rouge-1", "count": 2, **LEXICAL}),
    ],
)
def test_a_step_for_english_leaves_out_the_rest_or_refuses_it_by_name(mixed, method, options):
    warnings = " ".join(getattr(mixed, method)(**options).warnings)
    assert "left out de, zh: " in warnings and "German (de) and Chinese (zh)" in warnings
    with pytest.raises(CorpusError, match=r"^de: .*German \(de\).*reads only English.*--language"):
        getattr(mixed, method)(docset=["en", "de"], **options)


def test_no_pyramid_is_made_of_another_language(corpus):
    assert corpus.build(table(), autolabel=True, **LEXICAL).autopyramid.made == 1
    with pytest.raises(CorpusError, match="Chinese"):
        corpus.autopyramid(docset="zh", **LEXICAL)
    with pytest.raises(CorpusError, match="German"):
        Scorer(judge="lexical").score("Ja.", references=" ".join(TEXTS["de"]))


def test_files_in_another_language_are_summarized_by_a_system_that_reads_it(corpus):
    write(Path("news"), {"a.txt": "".join(TEXTS["zh"])})
    with pytest.raises(CorpusError, match=r"Chinese \(zh\).*--system lexrank"):
        corpus.summarize("news")
    for system in ("lead", "lexrank"):
        (row,) = corpus.summarize("news", system=system, words=8)
        assert row["text"] in TEXTS["zh"] and row["words"] == 7
