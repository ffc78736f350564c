"""Chooses which SCUs to ask the entailment model about, and which sentences to show it.

The model is slow, so it is asked only about SCUs that the other features make plausible.

- A short summary is read whole.
- In a longer one, each sentence above `GATE` is read alone.
- If the pyramid has short labels, a longer summary is read in one window for each SCU instead:
  the best sentence, and up to two more that have the SCU's other words.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corpusdb.judges.judge import Array, EntailmentOdds
from corpusdb.judges.regression.estimates import Estimate, has_short_labels
from corpusdb.records import TargetPyramid
from corpusdb.text.models.entailment import load_entailment
from corpusdb.text.premises import as_premise, names_in
from corpusdb.text.stems import content_stems

Question = tuple[str, str]
"""A premise and a hypothesis."""

GATE = -2.0
"""The model reads a single sentence only above these log-odds, a probability of about 0.12."""
_LEAST_PRIOR = 0.015
"""The model reads a whole summary or a window only for an SCU whose prior is above this."""
_SHARE_OF_BEST = 0.1
"""A window is costly, so its SCU's prior must also be this share of the summary's greatest."""
_WHOLE_WORDS, _WINDOW_WORDS, _WINDOW_SENTENCES = 40, 80, 3
"""The most words in a summary that is read whole, and the most words and sentences in a window."""
_MOST_KEPT = 1 << 16


class Questions:
    """Writes the premises and hypotheses for one pyramid, and remembers the model's answers."""

    def __init__(self, pyramid: TargetPyramid, device: str | None) -> None:
        self._device, self._labels = device, [scu.statements[0] for scu in pyramid.scus]
        self._names = names_in(text for scu in pyramid.scus for text in scu.statements)
        self._has_short_labels = has_short_labels(pyramid)
        self._answers: dict[Question, EntailmentOdds] = {}

    def on_sentences(
        self, sentences: Sequence[str], wanted: NDArray[np.bool_]
    ) -> dict[tuple[int, int], Question]:
        """Return a question for each wanted pair of a sentence (a row) and an SCU."""
        pairs = np.argwhere(wanted).tolist()
        return {(row, column): self._worded([sentences[row]], column) for row, column in pairs}

    def read(self, estimates: Sequence[Estimate]) -> list[dict[int, EntailmentOdds]]:
        """Return, for each summary, the model's most favourable answer by each SCU's column."""
        asked = list(map(self._on_summary, estimates))
        answers = iter(self.answer([question for each in asked for _, question in each]))
        # In this order, an SCU's best answer overwrites its others.
        return [dict(sorted((column, next(answers)) for column, _ in each)) for each in asked]

    def _on_summary(self, estimate: Estimate) -> list[tuple[int, Question]]:
        """Return questions on the SCUs that a summary may well have, each with its column."""
        sentences, odds = estimate.evidence.sentences, estimate.evidence.odds
        stems, sizes = list(map(content_stems, sentences)), [len(s.split()) for s in sentences]
        is_long, asked = sum(sizes) > _WHOLE_WORDS, []
        # The usual SCU is found in one sentence, and a window of several misleads the model.
        if is_long and not self._has_short_labels:
            return [(pair[1], q) for pair, q in self.on_sentences(sentences, odds > GATE).items()]
        least = max(is_long * _SHARE_OF_BEST * estimate.prior.max(), _LEAST_PRIOR)
        for column in np.flatnonzero(estimate.prior > least).tolist():
            wanted = content_stems(self._labels[column])
            rows = _window(stems, sizes, odds[:, column], wanted) if is_long else range(len(sizes))
            asked.append((column, self._worded([sentences[row] for row in rows], column)))
        return asked

    def answer(self, questions: Sequence[Question]) -> list[EntailmentOdds]:
        """Return the model's answers. It gets the new questions together, and each only once."""
        known = self._answers = self._answers if len(self._answers) < _MOST_KEPT else {}
        if new := [each for each in dict.fromkeys(questions) if each not in known]:
            answers = load_entailment(self._device).judge(new).tolist()
            known.update(zip(new, map(EntailmentOdds._make, answers), strict=True))
        return [known[each] for each in questions]

    def _worded(self, sentences: Sequence[str], column: int) -> Question:
        premise = " ".join(as_premise(sentence, self._names) for sentence in sentences)
        return premise, self._labels[column]


def _window(
    stems: list[frozenset[str]], sizes: list[int], odds: Array, wanted: frozenset[str]
) -> list[int]:
    """Return the numbers of the best sentence, and of those with the `wanted` stems it lacks."""
    rows = [int(odds.argmax())]
    while (wanted := wanted - stems[rows[-1]]) and len(rows) < _WINDOW_SENTENCES:
        gains = [(len(wanted & each), own) for each, own in zip(stems, odds, strict=True)]
        row = gains.index(max(gains))
        if not gains[row][0] or sum(sizes[n] for n in (*rows, row)) > _WINDOW_WORDS:
            break
        rows.append(row)
    return sorted(rows)
