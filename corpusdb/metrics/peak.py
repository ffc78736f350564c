"""PEAK's score (Yang et al. 2016), as Peyrard and Eckle-Kohler (2017) use it: `--metric ap`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from corpusdb.records import Match, Scored, Span


class Node(NamedTuple):
    """A summary's proposition: its sentence, and its best similarity to each SCU, by uid."""

    span: Span
    similarities: Mapping[int, float]


def peak_score(nodes: Sequence[Node], weights: Mapping[int, int], threshold: float) -> Scored:
    """The heaviest one-to-one matching of propositions to SCUs, over the pyramid's weight."""
    uids = sorted(weights)
    values = [[node.similarities.get(uid, 0) for uid in uids] for node in nodes]
    similarity = np.reshape(values, (len(nodes), len(uids)))
    is_edge = similarity > threshold
    # Similarities sum to less than one unit of weight, so they only choose among the heaviest.
    gains = is_edge * ([weights[uid] for uid in uids] + similarity / (len(uids) + 1))
    pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
    matches = sorted(
        Match(uids[j], float(similarity[i, j]), *nodes[i].span) for i, j in pairs if is_edge[i, j]
    )
    total = sum(weights.values())
    found = sum(weights[match.scu_uid] for match in matches)
    return Scored(found / total if total else 0.0, tuple(matches))
