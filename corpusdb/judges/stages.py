"""Gives a summary credit for expressing part of an SCU in a model-made pyramid.

The SCU is often a whole sentence of a reference, since a finer cut might garble it. So the judge is
asked about it in *stages*: its phrases, its first few phrases together, its propositions, and the
whole. The SCU's probability is the mean over its stages, which the user never sees.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np

from corpusdb.errors import MissingPartError
from corpusdb.judges.judge import Array, ClaimFinder, Claims, Findings, Judge
from corpusdb.records import TargetSCU
from corpusdb.text.facts.clause import as_sentence
from corpusdb.text.models.parser import find_model, model_name
from corpusdb.text.propositions import propositions_of
from corpusdb.text.stems import content_stems

_BREAK = re.compile(
    r"[,;:]\s|\s(?=(?:after|against|although|and|as|at|because|before|but|by|despite|during"
    r"|following|for|from|in|including|on|over|that|to|when|which|while|who|with)\s)"
)
_FIRST_STEMS, _MORE_STEMS, _MOST_PHRASES, _MOST_PROPOSITIONS = 3, 2, 5, 6
_SHORT = 15
"""A judge that counts words gives fair partial credit to an SCU of up to this many words."""


class Stages:
    """Cuts SCUs into stages for one judge. A strict judge gets finer ones."""

    def __init__(self, judge: Judge) -> None:
        self._is_fine, self._parser = judge.is_strict, None
        with suppress(MissingPartError):
            self._parser = find_model() if self._is_fine else None
        self.name = model_name(self._parser) if self._parser else "phrases"

    def of(self, scu: TargetSCU) -> list[TargetSCU]:
        """Return the stages of an SCU. The last is the SCU itself."""
        unit = scu.statements[0]
        texts = _phrases(unit) if self._is_fine or len(unit.split()) > _SHORT else []
        texts += [" ".join(texts[:end]) for end in range(2, len(texts))]
        texts += _propositions(unit, self._parser)
        parts = (text for text in dict.fromkeys(texts) if text != unit)
        return [*(TargetSCU(0, text, scu.weight) for text in parts), scu]


def by_size(scus: Sequence[TargetSCU]) -> Array:
    """Return the SCUs' weights, shifted towards the longer SCUs but with the same total.

    A sentence would otherwise count double for being cut in two. An SCU has fewer facts than words,
    so the square root of its length is used.
    """
    weights = np.array([scu.weight for scu in scus], float)
    sized = weights * np.sqrt([len(content_stems(scu.statements[0])) or 1 for scu in scus])
    return np.asarray(sized * weights.sum() / (sized.sum() or 1))


def _phrases(unit: str) -> list[str]:
    cuts = [0]
    for at in (found.end() for found in _BREAK.finditer(unit)):
        least = _MORE_STEMS if cuts[1:] else _FIRST_STEMS
        is_new = len(content_stems(unit[cuts[-1] : at])) >= least
        if is_new and len(content_stems(unit[at:])) >= _MORE_STEMS:
            cuts.append(at)
    cuts = cuts[:: -(-len(cuts) // _MOST_PHRASES)]
    return [unit[start:end].strip(" ,") for start, end in pairwise([*cuts, None]) if cuts[1:]]


def _propositions(unit: str, parser: Path | None) -> list[str]:
    found = propositions_of([unit], parser)[0] if parser else []
    return [as_sentence(each.text) for each in found[:_MOST_PROPOSITIONS]]


class StagedFinder(ClaimFinder):
    """A finder that gives each claim the mean probability of its stages."""

    def __init__(self, judge: Judge, claims: Claims, stages: Stages) -> None:
        super().__init__(judge, claims)
        scus, starts = list[TargetSCU](), list[int]()
        for scu in claims.pyramid.scus:
            starts.append(len(scus))
            scus += stages.of(scu)
        numbered = tuple(scu._replace(uid=number) for number, scu in enumerate(scus))
        self._parts = [slice(*each) for each in pairwise([*starts, len(scus)])]
        self._finder = judge.finder(claims._replace(pyramid=claims.pyramid._replace(scus=numbered)))

    def in_summaries(self, summaries: Sequence[str]) -> list[Findings]:
        return [
            Findings(
                np.array([chances[own].mean() for own in self._parts]),
                [spans[own][chances[own].argmax()] for own in self._parts if spans],
                threshold,
            )
            for chances, spans, threshold in self._finder.in_summaries(summaries)
        ]
