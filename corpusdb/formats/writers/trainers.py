"""The rows that the readers of MemSum, MatchSum and TransformerSum take."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from corpusdb.formats.writers.tables import Listed

_TOKEN = re.compile(r"\w+(?:['\u2019.,-]\w+)*|\S")


class Example(NamedTuple):
    """A docset's judged sentences, with the numbers of the positive ones, the best first."""

    sentences: list[str]
    summary: list[str]
    chosen: list[int]
    score: Callable[[], float]
    """Returns the ROUGE of the positive sentences."""


class Style(NamedTuple):
    """A trainer's columns, its row for a docset, and the name of a split's file in a folder."""

    types: Mapping[str, Any]
    row: Callable[[Example], dict[str, Any]]
    file: Callable[[str], str] = "{}.jsonl".format
    apart: str | None = None
    """A column that goes into a second file."""


def _texts(example: Example) -> dict[str, Any]:
    return {"text": Listed(example.sentences), "summary": Listed(example.summary)}


def _memsum(example: Example) -> dict[str, Any]:
    episode = {"indices": Listed([sorted(example.chosen)]), "score": Listed([example.score()])}
    return _texts(example) | episode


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
    "matchsum": Style(
        _TEXTS,
        lambda example: _texts(example) | {"sent_id": Listed(example.chosen)},
        apart="sent_id",
    ),
    # It looks for `*val.*.json*`, and takes a .json file for one array.
    "transformersum": Style(
        {"src": list[list[str]], "labels": list[int], "tgt": str},
        _transformersum,
        lambda split: f"{'val' if split == 'validation' else split}.0.json",
    ),
}
