"""A score depends on a text's words, never on their layout or on their row's name and place."""

import json
import textwrap
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from corpusdb import Corpus, Scorer
from corpusdb.metrics import ROUGE_MEASURES
from corpusdb.text.pieces import summary_sentences
from tests.floods import change, rows

SENTENCES = [
    "The old mill closed in May after a long-running dispute with the bank.",
    "Workers were told by a letter from Dr. Hale on Jan. 1.",
    "Mayor Ruth Okafor said, “We will not let Eastport Mills rot.”",
    "Two things hurt it: wool was dear, and the roof - built in 1902 - had gone.",
    "Will the town buy it?",
    "The owners live in the U.S.",
    "40 weavers have found work at the harbour.",
]
SCUS = ["The mill closed in May", "Workers were told by letter", "Wool was dear", "40 found work"]
METRICS = ["auto", "ap", *ROUGE_MEASURES]


def laid_out(sentences, bullet, between, width):
    items = [f"{bullet.format(n)}{each}" for n, each in enumerate(sentences, 1)]
    blocks = [" ".join(items)] if between == " " else items
    indent = " " * len(bullet.format(1))
    return between.join(textwrap.fill(each, width, subsequent_indent=indent) for each in blocks)


texts = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5, unique=True)
layouts = st.one_of(
    st.tuples(
        st.just(""), st.sampled_from([" ", "\n", "\n\n"]), st.integers(25, 80) | st.just(999)
    ),
    st.tuples(
        st.sampled_from(["- ", "* ", "• ", "{}. "]),
        st.sampled_from(["\n", "\n\n"]),
        st.integers(25, 80) | st.just(999),
    ),
)


@settings(max_examples=max(300, settings.default.max_examples))
@given(texts, layouts)
def test_a_summary_has_the_same_sentences_in_any_layout(sentences, layout):
    expected = summary_sentences(" ".join(sentences))
    assert " ".join(expected) == " ".join(sentences)
    assert summary_sentences(laid_out(sentences, *layout)) == expected


@cache
def scorer(metric, judge=None):
    return Scorer(metric, judge=judge)


@given(texts, texts, layouts, layouts)
def test_no_score_of_scorer_depends_on_layout(summary, reference, one, other):
    for each in (scorer("auto", "lexical"), *map(scorer, ROUGE_MEASURES)):
        flat = each.score(" ".join(summary), references=" ".join(reference))
        found = each.score(laid_out(summary, *one), references=laid_out(reference, *other))
        assert found.score == flat.score


@pytest.mark.parametrize("judge", ["embedding", "entailment"])
def test_nor_does_a_pretrained_judges(pretrained, judge):
    styles = [("", " ", 999), ("", " ", 30), ("{}. ", "\n", 40)]
    found = [scorer("auto", judge).score(laid_out(SENTENCES[:2], *s), scus=SCUS) for s in styles]
    assert len({each.score for each in found}) == 1


def scores(table, names, order, layout):
    """Return all that `score` and `evaluate` give, by the number of each row."""
    folder = Path(mkdtemp(dir="."))
    lines = [
        {
            "docset": names[n],
            "references": [laid_out(table[n][0], *layout)],
            "scus": SCUS,
            "peers": [{"id": "stored", "text": laid_out(table[n][1], *layout)}],
        }
        for n in order
    ]
    outputs = [{"id": line["docset"], "summary": line["peers"][0]["text"]} for line in lines]
    for name, content in (("rows", lines), ("mine", outputs)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in content))
    (corpus := Corpus(folder / "corpus.db")).ingest(folder / "rows.jsonl", dataset="mine")
    options = {"metric": METRICS, "similarity": "lexical"}
    ranked = corpus.evaluate(folder / "mine.jsonl", resamples=10, **options)
    return (
        {(names.index(r["docset"]), r["metric"]): r["score"] for r in corpus.score(**options)},
        {row["metric"]: (row["score"], row["words"]) for row in ranked},
    )


# Each example builds two corpora, which is too slow for shrinking.
@settings(max_examples=settings.default.max_examples // 10, phases=[Phase.generate])
@given(
    st.lists(st.tuples(texts, texts), min_size=3, max_size=3),
    st.permutations(["cnndm1017", "D0601", "7", "x y"]),
    st.permutations(range(3)),
    layouts,
)
def test_no_score_depends_on_layout_or_on_a_rows_name_and_place(table, names, order, layout):
    assert scores(table, names, order, layout) == scores(table, "abc", range(3), ("", " ", 999))


def build(corpus, **fields):
    Path("rows.jsonl").write_text(json.dumps({"docset": "mill", **fields}))
    assert corpus.ingest("rows.jsonl").refused == []


@pytest.mark.parametrize("marked", ["<s>{}</s><pad>", "Wool was dear.</think> NEWLINE_CHAR {}"])
def test_marks_earn_nothing_in_scorer_in_rouge_or_in_a_peer_stored_with_them(corpus, marked):
    text, options = marked.format(SENTENCES[0]), {"metric": METRICS, "similarity": "lexical"}
    standard = {"references": [" ".join(SENTENCES)], "scus": SCUS}
    build(corpus, peers=[SENTENCES[0], "To be replaced."], **standard)
    change(corpus.file, f"UPDATE summary SET text = '{text}' WHERE author = '2'")
    found = {(row["summary"], row["metric"]): row["score"] for row in corpus.score(**options)}
    assert all(found["1", metric] == found["2", metric] for metric in METRICS)
    assert scorer("auto", "lexical").score(text, **standard).score == found["1", "auto"]
    Path("mine.txt").write_text(text)
    Path("ref.txt").write_text(SENTENCES[0])
    assert {row["precision"] for row in Corpus.rouge("mine.txt", ref="ref.txt")} == {1}


def test_a_terminals_colours_are_no_words():
    assert scorer("rouge-2").score("Wool \x1b[32mwas\x1b[0m dear", references=SCUS[2]).score == 1


def test_offsets_skip_the_reasoning(corpus):
    text = f"<think>{SENTENCES[0]}</think>\n<pad>- {SENTENCES[0]}"
    start = text.rindex("The old mill")
    (found,) = scorer("auto", "lexical").score(text, scus=SCUS[:1]).scus
    assert (found.char_start, found.char_end) == (start, len(text))
    build(
        corpus,
        scus=SCUS,
        peers=[{"text": text, "scus": [{"uid": 1, "start": start, "end": start + 12}]}],
    )
    parts = "SELECT label, char_start, char_end FROM contributor_part WHERE is_found"
    assert rows(corpus, parts) == [("The old mill", 2, 14)]


@pytest.mark.parametrize("metric", ["ap", "rouge-1", "rouge-2"])
def test_the_oracle_states_the_score_of_its_text(corpus, metric):
    document = ["1. The mill closed in the U.S.", "Wool", "prices rose."]
    scus = ["The mill closed in the U.S.", "Wool", "Prices rose"]
    build(
        corpus,
        documents=[document],
        references=["In 1 the mill closed. Wool prices rose."],
        scus=scus,
    )
    options = {"metric": metric, "similarity": "lexical"}
    (best,) = corpus.oracle(**options)
    Path("best.txt").write_text(best["text"])
    (scored,) = corpus.score("best.txt", docset="mill", **options)
    assert best["score"] == scored["score"]
    assert rows(corpus, "SELECT score FROM system_summary") == [(scored["score"],)]
