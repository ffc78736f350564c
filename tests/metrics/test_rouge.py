import json
import random
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.rouge import count_equal
from corpusdb import Corpus, CorpusError
from corpusdb.metrics import ROUGE_MEASURES
from corpusdb.metrics.rouge import Rouge
from corpusdb.text.porter import stem
from tests import floods
from tests.invented import write

PLAIN = Rouge(stem=False)


@pytest.mark.parametrize(
    ("measure", "recall", "precision"),
    [
        ("rouge-1", 4 / 5, 4 / 4),
        ("rouge-2", 2 / 4, 2 / 3),
        ("rouge-3", 0, 0),
        ("rouge-l", 4 / 5, 4 / 4),
        # 6 pairs and the unigrams a, b and d, of 10 pairs and 4 unigrams.
        ("rouge-su4", 9 / 14, 9 / 9),
    ],
)
def test_each_measure_counts_what_it_should(measure, recall, precision):
    score = PLAIN.score("A b, d-e!", ["a b c d e"], measure)
    assert score[:2] == (round(recall, 5), round(precision, 5))


def test_references_are_pooled_and_repeats_are_clipped():
    assert PLAIN.score("a a a b", ["a c", "a a b d e f"], "rouge-1") == (0.5, 0.5, 0.5)


def test_jackknifing_averages_over_the_references_left_out():
    references, rouge = ["a b", "a c", "d e f g"], Rouge(stem=False, jackknife=True)
    assert rouge.score("a", references, "rouge-1").recall == round((1 / 6 + 1 / 6 + 2 / 4) / 3, 5)
    assert rouge.score("a b", references, "rouge-1").recall == round(1 / 6, 5)
    assert rouge.score("a", ["a b"], "rouge-1").recall == 0.5


def test_a_word_limit_cuts_both_sides():
    assert Rouge(words=2).score("one two six", ["one\nten six"], "rouge-1") == (0.5, 0.5, 0.5)


def lcs_by_table(reference, summary):
    table = [[0] * (len(summary) + 1) for _ in range(len(reference) + 1)]
    for i, one in enumerate(reference):
        for j, other in enumerate(summary):
            best = max(table[i][j + 1], table[i + 1][j])
            table[i + 1][j + 1] = table[i][j] + 1 if one == other else best
    i, j = len(reference), len(summary)
    while i and j:
        if reference[i - 1] == summary[j - 1]:
            i, j = i - 1, j - 1
            yield i
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1


def test_rouge_l_equals_the_union_that_a_plain_table_gives():
    draw = random.Random(4)
    for _ in range(300):
        ours, theirs = ([draw.choices("abcde", k=draw.randint(1, 9)) for _ in "12"] for _ in "12")
        hits = Counter(
            line[i] for line in theirs for i in {i for own in ours for i in lcs_by_table(line, own)}
        )
        expected = (hits & Counter(ours[0] + ours[1])).total() / sum(map(len, theirs))
        summary, reference = ("\n".join(map(" ".join, lines)) for lines in (ours, theirs))
        assert PLAIN.score(summary, [reference], "rouge-l").recall == round(expected, 5)


@pytest.mark.parametrize(
    "pair",
    ["ponies poni", "hopping hop", "filing file", "agreed agre", "relational relat", "sky sky"],
)
def test_porters_rules(pair):
    word, expected = pair.split()
    assert stem(word) == expected


def test_step_4_strips_more_than_one_suffix_as_rouge_does():
    assert [stem("environmental"), stem("professional")] == ["environ", "profess"]


def test_irregular_forms_need_wordnet_and_the_signature_says_so(wordnet, run, monkeypatch):
    write(Path(), {"mine": "geese", "theirs": "goose geese"})
    line = ("rouge", "theirs", "--ref", "mine", "--metric", "rouge-1")
    # As in ROUGE-1.5.5, a base form from the lists is not stemmed, so "mouse" is not "mous".
    assert Rouge().score("mice went", ["mouse"], "rouge-1").recall == 0
    assert Rouge().score("they brought it", ["bring"], "rouge-1").recall == 1
    assert "exceptions:wordnet" in run(*line).stderr
    monkeypatch.setenv("CORPUSDB_WORDNET", "nowhere")
    assert Rouge().score("they brought it", ["bring"], "rouge-1").recall == 0
    result = run(*line)
    assert "exceptions:not-found" in result.stderr and "apt install wordnet-base" in result.stderr


def test_the_command_needs_no_corpus_and_keeps_the_paths(run):
    write(
        Path(), {"a.txt": "Rivers flooded", "in/b": b"", "ref": "the river floods".encode("utf-16")}
    )
    result = run("rouge", "./a.txt", "in", "--ref", "ref", "--format", "json")
    rows = json.loads(result.stdout)
    assert [(r["summary"], r["metric"]) for r in rows] == [
        (path, measure) for path in ("./a.txt", "in/b") for measure in ROUGE_MEASURES
    ]
    assert [rows[0][key] for key in ("recall", "precision", "f")] == [0.66667, 1, 0.8]
    assert {row["f"] for row in rows[6:]} == {0}
    assert not Path("corpus.db").exists()
    assert "0.66667" in run("rouge", "a.txt", "--ref", "ref").stdout


def test_a_pan_stands_for_its_peer(data):
    rows = Corpus.rouge(data / floods.PAN_1, ref=data / "peers/D9901.M.100.A.1")
    assert {row["f"] for row in rows} == {1}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"mine": "text", "ref": " \n"}, "ref: is an empty reference"),
        ({"ref": "text"}, "mine: no such file"),
        ({"mine": b"\x01\x02\x00\x00\x03x", "ref": "text"}, "mine:1: holds binary data"),
        ({"mine": floods.FILES["D9901-ABC.pyr"], "ref": "text"}, "mine: is not one summary"),
    ],
)
def test_bad_files_are_named(files, message):
    write(Path(), files)
    with pytest.raises(CorpusError, match=message):
        Corpus.rouge("mine", ref="ref")


def test_every_row_of_nists_output_is_reproduced(wordnet, licensed_data):
    equal, rows = count_equal()
    assert equal == rows == dict.fromkeys(ROUGE_MEASURES, 7200)
