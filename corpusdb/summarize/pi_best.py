"""Implements `pi-best`, a learned summarizer that gives little credit for saying a thing twice.

Four ridge regressions predict each sentence's PEAK score (AP), its weight by people's labels, and
each word's and each bigram's share of the references. A summary scores its sentences' AP, plus a
gain for each distinct n-gram. The gain mixes the n-gram's predicted recall with the predicted
weight of the sentences that hold it. The mix is chosen from `SHARES`. The genetic algorithm then
searches the 150 best sentences, starting from the greedy summary.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from corpusdb.summarize.best_features import (
    GRAM_TERMS,
    SENTENCE_TERMS,
    gram_rows,
    grams_of,
    sentence_rows,
)
from corpusdb.summarize.features import Described, eligible_numbers
from corpusdb.summarize.genetic import Evolution
from corpusdb.summarize.nested import (
    Fitted,
    Plan,
    Sums,
    Weights,
    added,
    nested,
    normal_equations,
    solved,
)
from corpusdb.summarize.problem import Extract, Search, Solution
from corpusdb.summarize.terms import Array

_PARTS = {"ap": SENTENCE_TERMS, "labels": SENTENCE_TERMS, **GRAM_TERMS}
_RIDGES = {"ap": 100, "labels": 300, "words": 1, "bigrams": 1}
# References are scaled to the n-grams of about 250 words, so every word limit teaches one scale.
_GRAMS_IN_REFERENCE = {"words": 130, "bigrams": 250}
# The powers of AP, people's score and bigram recall in the measure that chooses the shares. AP is
# by far the easiest to raise.
_POWERS = np.array([1, 1, 2])
_SEARCHED = 150


class Shares(NamedTuple):
    """The shares of the score that go to AP and to people's labels.

    Recall has the rest. `words` is the share of that rest for words, and bigrams have the
    remainder.
    """

    ap: float
    labels: float
    words: float


SHARES = tuple(map(Shares._make, product((0.2, 0.1, 0.3), (0.0, 0.2, 0.4), (0.2, 0.0, 0.45))))
"""The mixes that fitting tries. The first wins a tie."""


class Lesson(NamedTuple):
    """A training docset, and the targets that `pi-best` learns to predict for its sentences."""

    docset: Described
    limit: int
    scores: Array
    """Each sentence's own score by the metric of `generate`."""
    label_weights: Array
    """The weight of the SCUs that people found in each sentence, or NaN if nobody judged it."""
    scus: Sequence[Mapping[int, int]]
    """For each sentence, the weights of the SCUs that people found in it, by uid."""
    references: Sequence[str]


class _Design:
    """One docset's inputs to the regressions. `holds` has a column for each word, then bigram."""

    def __init__(self, docset: Described) -> None:
        self.lengths = np.maximum(docset.features["length"], 1)
        self.sentences = sentence_rows(docset)
        self.grams = {kind: gram_rows(docset, kind) for kind in GRAM_TERMS}
        self.holds = sparse.hstack([grams.holds for grams in self.grams.values()], format="csr")
        self._sizes, self._counts = self.holds.sum(axis=1), self.holds.sum(axis=0)

    def predictions(self, fits: Mapping[str, Array]) -> dict[str, Array]:
        """Return the sentences' predicted AP, and the n-grams' gains by each other regression.

        Each is scaled so that the mean sentence gets 1.
        """
        ap, labels = ((self.sentences @ fits[n]).clip(0) * self.lengths for n in ("ap", "labels"))
        # People count an SCU once, so a sentence's weight is spread over its n-grams.
        gains = {"labels": self.holds.T @ (labels / np.maximum(self._sizes, 1)) / self._counts}
        words, bigrams = ((g.rows @ fits[kind]).clip(0, 1) for kind, g in self.grams.items())
        gains["words"] = np.concatenate([words, np.zeros_like(bigrams)])
        gains["bigrams"] = np.concatenate([np.zeros_like(words), bigrams])
        scaled = {name: gain / ((self.holds @ gain).mean() or 1) for name, gain in gains.items()}
        return {"ap": ap / (ap.mean() or 1), **scaled}

    def greedy(self, own: Array, gains: Array, pool: Sequence[int], room: int) -> Extract:
        """Add the sentence that gains most for each of its words, while any fits."""
        lengths, gains, extract = np.full(len(own), np.inf), gains.copy(), []
        lengths[list(pool)] = self.lengths[list(pool)]
        while (fits := lengths <= room).any():
            best = int(np.where(fits, (own + self.holds @ gains) / lengths, -1).argmax())
            extract.append(best)
            room, lengths[best], gains[self.held_by(best)] = room - lengths[best], np.inf, 0
        return tuple(sorted(extract))

    def held_by(self, sentence: int) -> list[int]:
        low, high = self.holds.indptr[sentence : sentence + 2]
        return list(self.holds.indices[low:high].tolist())


def _mixed(parts: Mapping[str, Array], shares: Shares) -> tuple[Array, Array]:
    """Return the gain of each sentence and of each n-gram, mixed by `shares`."""
    recall = shares.words * parts["words"] + (1 - shares.words) * parts["bigrams"]
    rest = 1 - shares.ap - shares.labels
    return shares.ap * parts["ap"], shares.labels * parts["labels"] + rest * recall


class _TrainingDocset:
    """One docset's terms in the regressions, and its test of each mix in `SHARES`."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._design = lesson, _Design(lesson.docset)
        texts = [sentence.text for sentence in lesson.docset.sentences]
        self._pool = eligible_numbers(texts)
        self._recall: dict[str, Array] = {}
        for kind, grams in self._design.grams.items():
            holders = Counter(chain(*(grams_of(text, kind) for text in lesson.references)))
            scale = _GRAMS_IN_REFERENCE[kind] / (holders.total() or 1)
            self._recall[kind] = scale * np.array([holders[name] for name in grams.names], float)

    def sums(self) -> Sums:
        sums = {"ap": self._per_word(self._lesson.scores)}
        sums["labels"] = self._per_word(self._lesson.label_weights)
        for kind, recall in self._recall.items():
            # A docset with no references teaches nothing of them.
            sums[kind] = normal_equations(self._design.grams[kind].rows, recall) * recall.any()
        return sums

    def _per_word(self, values: Array) -> Array:
        known = [number for number in self._pool if not np.isnan(values[number])]
        known = known if values[known].sum() > 0 else []
        lengths = self._design.lengths[known]
        rates = values[known] / lengths * (lengths.sum() / values[known].sum() if known else 1)
        weights = lengths * len(known) / (lengths.sum() or 1)
        return normal_equations(self._design.sentences[known], rates, weights)

    def trial(self, fits: Mapping[str, Array]) -> Array:
        """Return the AP, people's score and bigram recall of each mix's greedy summary."""
        design, parts, rows = self._design, self._design.predictions(fits), []
        every = sum(dict(chain(*(weights.items() for weights in self._lesson.scus))).values())
        for shares in SHARES:
            extract = design.greedy(*_mixed(parts, shares), self._pool, self._lesson.limit)
            scus = dict(chain(*(self._lesson.scus[number].items() for number in extract)))
            held = design.grams["bigrams"].holds[list(extract)].indices
            recall = self._recall["bigrams"][np.unique(held)].sum()
            ap = np.nansum(self._lesson.scores[list(extract)])
            rows.append([ap, sum(scus.values()) / (every or 1), recall])
        return np.array(rows)


def fit(topics: Sequence[Iterable[Lesson]], plan: Plan) -> Iterator[Fitted]:
    """Yield the plan's models. Each uses the mix of `SHARES` that did best in its trials."""
    sums, tried = [], {}
    for number, topic in enumerate(topics):
        docsets = list(map(_TrainingDocset, topic))
        sums.append(added([docset.sums() for docset in docsets]))
        if number in plan.tried:
            tried[number] = docsets

    def trial(topic: int, others: Sums) -> list[Array]:
        fits = _solved(others)
        return [docset.trial(fits) for docset in tried[topic]]

    for outer, others, trials in nested(sums, trial, plan):
        means = np.mean(trials, axis=0) if trials else np.ones((len(SHARES), len(_POWERS)))
        merits, fits = (np.log(means.clip(1e-9)) @ _POWERS).round(9), _solved(others)
        # With nothing learned of labels, their share would only thin the recall's.
        shares = max(
            (each for each in SHARES if fits["labels"].any() or not each.labels),
            key=lambda each: merits[SHARES.index(each)],
        )
        weights = {f"share: {name}": share for name, share in shares._asdict().items()}
        for part, slopes in fits.items():
            names = (f"{part}: {term}" for term in _PARTS[part])
            weights |= dict(zip(names, slopes.tolist(), strict=True))
        yield Fitted(outer, weights, shares._asdict())


def _solved(sums: Sums) -> dict[str, Array]:
    # A part with no rows left would be fitted to what rounding left of a subtraction.
    return {n: solved(total, _RIDGES[n]) * (total[0, 0] > 0.5) for n, total in sums.items()}


class PiBest:
    """The summarizer `pi-best`: a fitted model applied to one docset."""

    def __init__(self, docset: Described, weights: Weights) -> None:
        self._design = design = _Design(docset)
        fits = {n: np.array([weights[f"{n}: {t}"] for t in terms]) for n, terms in _PARTS.items()}
        shares = Shares(*(weights[f"share: {name}"] for name in Shares._fields))
        self._alone, self._gains = _mixed(design.predictions(fits), shares)
        self._held = list(map(design.held_by, range(len(self._alone))))

    def score(self, extract: Extract) -> float:
        covered = sorted({gram for number in extract for gram in self._held[number]})
        return round(float(self._alone[list(extract)].sum() + self._gains[covered].sum()), 10)

    def summarize(self, search: Search) -> Solution:
        """Run the genetic algorithm on the best sentences, starting from the greedy summary."""
        design = self._design
        start = design.greedy(self._alone, self._gains, search.pool, search.budget.limit)
        worth = (self._alone + design.holds @ self._gains) / design.lengths
        pool = sorted(search.pool, key=lambda number: -worth[number])[:_SEARCHED]
        return Evolution(self.score, search.budget, pool, search.seed).run(start=[start])
