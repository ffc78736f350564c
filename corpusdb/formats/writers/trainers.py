"""Lays docsets out as training data for MemSum, MatchSum and TransformerSum."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from corpusdb.formats.writers.tables import Listed

_TOKEN = re.compile(r"\w+(?:['\u2019.,-]\w+)*|\S")
# As in the Penn Treebank and so in GloVe, but also cut at hyphens, as MemSum's own data is.
_GLOVE_TOKEN = re.compile(
    r"(?:[^\W\d]\.){2,}|\d+(?:[.,:]\d+)+|\w+(?=n't\b)|n't\b|(?<=\w)'(?:[sdm]|re|ve|ll)\b|\w+|\S",
    re.I,
)
_CANDIDATE_SENTENCES = 5
"""MatchSum makes its 20 candidate summaries from this many sentences."""


class Example(NamedTuple):
    """A docset's sentences, with the numbers of the positive ones, the best first."""

    sentences: list[str]
    summary: list[str]
    chosen: list[int]
    score: Callable[[], float]
    """Returns the ROUGE of the positive sentences."""
    ranking: list[int]
    """The numbers of all sentences, the best first. Outside train, the order ignores the labels."""


class Style(NamedTuple):
    """A trainer's columns, its row for a docset, and the name of a split's file in a folder."""

    types: Mapping[str, Any]
    row: Callable[[Example], dict[str, Any]]
    file: Callable[[str], str] = "{}.jsonl".format
    apart: str | None = None
    """A column that goes into a second file."""
    labels_all: bool = False
    """Whether a row has a label for each sentence, even one that is only tested on."""
    is_ranked: bool = False
    """Whether a row has the `ranking` in place of labels."""


def _memsum(example: Example) -> dict[str, Any]:
    """Return a row for MemSum, which splits at spaces and drops the words that GloVe lacks."""
    text, summary = (
        Listed(" ".join(_GLOVE_TOKEN.findall(each.replace("\u2019", "'"))) for each in sentences)
        for sentences in (example.sentences, example.summary)
    )
    episode = {"indices": Listed([sorted(example.chosen)]), "score": Listed([example.score()])}
    return {"text": text, "summary": summary, **episode}


def _matchsum(example: Example) -> dict[str, Any]:
    texts = {"text": Listed(example.sentences), "summary": Listed(example.summary)}
    return texts | {"sent_id": Listed(example.ranking[:_CANDIDATE_SENTENCES])}


def _transformersum(example: Example) -> dict[str, Any]:
    chosen = set(example.chosen)
    return {
        "src": Listed(map(_TOKEN.findall, example.sentences)),
        "labels": Listed(int(number in chosen) for number in range(len(example.sentences))),
        "tgt": "<q>".join(" ".join(_TOKEN.findall(each)) for each in example.summary),
    }


_TEXTS = {"text": list[str], "summary": list[str]}
STYLES = {
    "memsum": Style(_TEXTS | {"indices": list[list[int]], "score": list[float]}, _memsum),
    "matchsum": Style(_TEXTS, _matchsum, apart="sent_id", is_ranked=True),
    # It looks for `*val.*.json*`, and takes a .json file for one array.
    "transformersum": Style(
        {"src": list[list[str]], "labels": list[int], "tgt": str},
        _transformersum,
        lambda split: f"{'val' if split == 'validation' else split}.0.json",
        labels_all=True,
    ),
}
