"""Computes the original (Nenkova and Passonneau 2004) and the modified pyramid score.

Both divide the weight of a peer's distinct SCUs by the sum of the pyramid's n greatest weights. In
the original score, n is the peer's number of contributors. In the modified score, which NIST used
from DUC 2005 on, n is the mean number of SCUs in a reference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from corpusdb.records import Annotation


@dataclass(frozen=True, slots=True)
class PyramidScore:
    """An annotation's scores, and the counts that NIST's tables give beside them."""

    scu_count: int
    repetitions: int
    weight_sum: int
    modified_score: float
    original_score: float | None


def score_annotation(annotation: Annotation) -> PyramidScore:
    """Score a peer against the pyramid embedded in its own file, as NIST did."""
    pyramid = annotation.pyramid
    weights = {scu.uid: scu.weight for scu in pyramid.scus}
    ranked = sorted(weights.values(), reverse=True)
    matches = [each.scu_uid for each in annotation.contributors if each.scu_uid in weights]
    matched = set(matches)
    weight_sum = sum(weights[uid] for uid in matched)

    # Most annotators left non-matching content unmarked, which would inflate the original score.
    size_is_known = 0 not in weights and any(each.scu_uid == 0 for each in annotation.contributors)
    peer_size = len(annotation.contributors)
    return PyramidScore(
        scu_count=len(matched),
        repetitions=len(matches) - len(matched),
        weight_sum=weight_sum,
        modified_score=share_of(weight_sum, ideal_weight(ranked, pyramid.reference_count)),
        original_score=share_of(weight_sum, sum(ranked[:peer_size])) if size_is_known else None,
    )


def ideal_weight(weights: Sequence[int], reference_count: int) -> int:
    """Return the most that a summary can weigh if it has as many SCUs as the average reference."""
    # That number is rounded half-up.
    mean_size = (2 * sum(weights) + reference_count) // (2 * reference_count)
    return sum(sorted(weights, reverse=True)[: max(mean_size, 1)])


def share_of(weight_sum: int, ideal: int) -> float:
    """Return a score as NIST's tables give it: to four decimals, ties to even, not capped at 1."""
    return float(round(Fraction(weight_sum, ideal), 4)) if ideal else 0.0
