"""The oracles that count sentences: BertSum's selection, and the optimum of ROUGE's F."""

import json
import re
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusdb import CorpusError
from corpusdb.metrics.rouge import Rouge
from corpusdb.summarize.greedy_rouge import greedy_rouge
from corpusdb.summarize.problem import Budget

WORDS = ["Levee", "river's", "broke,", "mill", "4", "café", "-", "boats"]
TEXT = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)


def summed_f(sentences, reference):
    total = 0
    for grams in (set, lambda words: set(pairwise(words))):
        wanted, *found = (
            grams(re.sub("[^a-z0-9 ]", "", t.lower()).split()) for t in (reference, *sentences)
        )
        if hits := len(wanted & (held := set().union(*found))):
            precision, recall = hits / len(held), hits / len(wanted)
            total += 2.0 * (precision * recall / (precision + recall + 1e-8))
    return total


@given(st.lists(TEXT, min_size=1, max_size=7), TEXT)
def test_the_greedy_selection_follows_its_definition(sentences, reference):
    chosen = []

    def value(*more):
        return summed_f([sentences[n] for n in (*chosen, *more)], reference)

    while len(chosen) < 3 and value(best := max(range(len(sentences)), key=value)) > value():
        chosen.append(best)
    assert greedy_rouge(sentences, [reference], Budget([1] * len(sentences), 3)) == chosen


@pytest.mark.parametrize("metric", ["rouge-1", "rouge-2"])
@pytest.mark.parametrize("objective", ["recall", "f"])
def test_the_optimum_in_sentences_is_that_of_all_subsets_and_bounds_the_greedy(
    corpus, metric, objective
):
    random, rouge = Random(1), Rouge()

    def texts(count, most):
        return [
            " ".join(random.choices("abcdefg", k=random.randint(1, most))) for _ in range(count)
        ]

    docsets = [(texts(8, 6), texts(1 + n % 3, 9)) for n in range(12)]
    table = (
        {"docset": f"{n:02}", "documents": [s], "references": r} for n, (s, r) in enumerate(docsets)
    )
    Path("a.jsonl").write_text("\n".join(map(json.dumps, table)))
    corpus.build("a.jsonl")
    options = {"metric": metric, "objective": objective, "sentences": 3}
    found = zip(
        docsets, corpus.oracle(**options), corpus.oracle(solver="greedy", **options), strict=True
    )
    for (sentences, references), exact, greedy in found:
        subsets = ("\n".join(some) for size in (1, 2, 3) for some in combinations(sentences, size))
        best = max(getattr(rouge.score(text, references, metric), objective) for text in subsets)
        assert exact["score"] == pytest.approx(best, abs=2e-5) and exact["proven"]
        assert greedy["score"] <= exact["score"] and "limit:3s" in greedy["signature"]


def test_options_that_do_not_go_together_are_refused(built, run):
    for options, words in (
        ({"words": 9, "sentences": 2}, "and no --words"),
        ({"metric": "pyramid", "objective": "f"}, "--objective is for --metric rouge-1"),
        ({"metric": "pyramid", "solver": "greedy"}, "chooses by ROUGE"),
    ):
        with pytest.raises(CorpusError, match=words):
            built.oracle(**options)
    assert run("oracle", "--metric", "ap", "--solver", "greedy").exit_code == 1
