"""Reads SourceSum, QAGS and FaithBench, and fits on them the weights by which claims are traced."""

import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from benchmarks.shared import ANSWERS, SHARED
from corpusdb.formats.inputs import split_sentences
from corpusdb.formats.readers.jsonl import read_docset
from corpusdb.judges.judge import Array, EntailmentOdds
from corpusdb.judges.regression.fitting import best_threshold, regress
from corpusdb.judges.regression.weights import Columns, Weights, weigh
from corpusdb.labelling.linker import Linker, best_of
from corpusdb.labelling.tracer import Evidence, Tracer, support_features
from corpusdb.matching.records import Sentence
from corpusdb.records import ENGLISH, Section

FOLDS = 5


class Example(NamedTuple):
    """A system's summary of an article, and what people said of it."""

    dataset: str
    system: str
    sentences: list[Sentence]
    summary: Any
    """A text, or a list of sentences."""
    answer: dict[str, Any]

    @property
    def fold(self) -> int:
        """The same for every summary of one article."""
        return zlib.crc32(" ".join(each.text for each in self.sentences).encode()) % FOLDS


def examples(name: str) -> Iterator[Example]:
    """Yield the summaries of `sourcesum`, `qags` or `faithbench`."""
    (file,) = (ANSWERS / "open").glob(f"{name}-*.jsonl")
    answers = {(row["docset"], row.get("system")): row for row in map(json.loads, file.open())}
    for row in map(json.loads, (SHARED / "open" / name / "docsets.jsonl").open()):
        (document,) = read_docset(Section(None, "", None, row), []).documents
        texts = [document.text[slice(*span)] for span in split_sentences(document, ENGLISH)]
        if name == "sourcesum":  # Its votes are on its own sentences, even those with no word.
            texts = row["documents"][0]["text"]
        sentences = [Sentence(n, 0, 0, text) for n, text in enumerate(texts)]
        for peer in row["peers"]:
            answer = answers.get((row["docset"], peer["id"])) or answers[row["docset"], None]
            yield Example(row["dataset"], peer["id"], sentences, peer["text"], answer)


class Labelled(NamedTuple):
    """Features, and whether people said yes, for each of some rows."""

    columns: Columns
    truth: Array


def fit(tables: Sequence[Labelled]) -> Weights:
    """Return a logistic regression of all the rows."""
    names, yes = tuple(tables[0].columns), np.concatenate([each.truth for each in tables])
    rows = np.concatenate([np.stack([t.columns[n] for n in names], axis=-1) for t in tables])
    return regress(names, rows, yes, 1 - yes)


def fit_links(tables: Sequence[Labelled]) -> tuple[Weights, float]:
    """Return the same, and the probability from which a pair is a link."""
    weights, yes = fit(tables), np.concatenate([each.truth for each in tables])
    odds = np.concatenate([weigh(weights, each.columns) for each in tables])
    is_link = expit(odds) >= best_threshold(odds, yes, 1 - yes)
    # Half of F1 is best for calibrated probabilities (Lipton et al. 2014), and is steadier.
    return weights, round(yes[is_link].sum() / (yes.sum() + is_link.sum()), 2)


def source_tables(linker: Linker, listed: Sequence[Example]) -> list[tuple[Labelled, Labelled]]:
    """Return each article's sentences as sources of its claim, and of a claim from elsewhere."""
    tables = []
    for n, each in enumerate(listed):
        later = (*listed[n:], *listed[:n])
        other = next(o for o in later if o.fold == each.fold and o.sentences != each.sentences)
        texts, claims = (
            [s.text for s in each.sentences],
            [" ".join(e.summary) for e in (each, other)],
        )
        own, foreign = linker.sources(texts, [0] * len(texts), claims)
        truth = (np.array(each.answer["votes"]) >= 2).astype(float)
        tables.append((Labelled(own.features, truth), Labelled(foreign.features, 0 * truth)))
    return tables


def fit_sources(tables: Sequence[tuple[Labelled, Labelled]]) -> tuple[Weights, Weights, float]:
    """Return the weights of a sentence, those of a claim having any source, and a threshold."""
    weights, threshold = fit_links([own for own, _ in tables if own.truth.any()])
    whole = [Labelled(best_of(t.columns), t.truth.max(keepdims=True)) for t in chain(*tables)]
    return weights, fit(whole), threshold


class Read(NamedTuple):
    """A summary's claims, with what a judge made of each."""

    example: Example
    found: list[Evidence]
    answers: list[EntailmentOdds]

    @classmethod
    def of(cls, tracer: Tracer, example: Example, claims: Sequence[str]) -> "Read":
        """Trace some claims of an example's summary."""
        return cls(example, found := tracer.evidence(claims, example.sentences), tracer.read(found))

    @property
    def table(self) -> Labelled:
        """For QAGS, the rows that support is fitted on."""
        rows = list(map(support_features, self.found, self.answers))
        columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        return Labelled(columns, np.array(self.example.answer["supported"], float))
