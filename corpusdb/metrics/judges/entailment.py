"""The judge that also asks an entailment model about the likely pairs."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from corpusdb.metrics.judges.embedding import EmbeddingJudge
from corpusdb.metrics.judges.features import Array
from corpusdb.metrics.judges.regression import log_odds
from corpusdb.records import TargetPyramid
from corpusdb.text.models.entailment import MODEL, load_entailment
from corpusdb.text.models.pretrained import Pretrained

ENTAILMENT = ("log_odds", "entailment")


GATE = -2.5
"""The entailment model is slow, so it sees only pairs with these log-odds: about 2 in 100."""


class EntailmentJudge(EmbeddingJudge):
    """The embedding judge, with a second regression for the pairs that pass `GATE`."""

    pretrained: ClassVar[Mapping[str, Pretrained]] = {
        **EmbeddingJudge.pretrained,
        "entailment": MODEL,
    }

    @classmethod
    def signature(cls) -> dict[str, str]:
        return super().signature() | {"entailment": MODEL.name}

    def _new_log_odds(self, sentences: Sequence[str]) -> Array:
        table = super()._new_log_odds(sentences)
        for sentence, odds in zip(sentences, table, strict=True):
            if likely := np.flatnonzero(odds > GATE).tolist():
                both = odds[likely], entailment_of(sentence, self._pyramid, likely)
                odds[likely] = log_odds(
                    self._coefficients.entailment, ENTAILMENT, np.column_stack(both)
                )
        return table


def entailment_of(sentence: str, pyramid: TargetPyramid, scus: list[int]) -> list[float]:
    """Return the entailment model's log-odds that a sentence implies the labels of some SCUs."""
    return [load_entailment().log_odds(sentence, pyramid.scus[i].statements[0]) for i in scus]
