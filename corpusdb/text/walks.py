"""Computes ADW's semantic signatures, which are personalised PageRanks from single synsets."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

SIZE = 1000
"""A signature keeps this many synsets, the most visited first."""

_DAMPING = 0.85
_SPARSE_STEPS, _DENSE_STEPS = 2, 3
# Past those steps a walk is taken to forget its start at this rate, which sums the series.
_MEMORY = 0.7
_BATCH = 16


class Walks:
    """Computes signatures in batches, and keeps each: at most 8 kB for each synset in use."""

    def __init__(self, graph: sparse.csr_array) -> None:
        degrees = np.maximum(graph.sum(axis=0), 1)
        self._step = (graph @ sparse.diags_array(np.float32(_DAMPING) / degrees)).tocsr()
        self._step_from = self._step.T.tocsr()
        self._stationary = (degrees / degrees.sum())[:, np.newaxis]
        self.size: int = graph.shape[0]
        self._known: dict[int, tuple[NDArray[np.int32], NDArray[np.float32]]] = {}

    def signatures(self, synsets: Sequence[int], size: int = SIZE) -> sparse.csr_array:
        """Return the signature of each of `synsets` as a row, with its first `size` entries."""
        new = sorted(set(synsets) - self._known.keys())
        for low in range(0, len(new), _BATCH):
            self._walk(new[low : low + _BATCH])
        size = min(size, self.size)
        indices, values = (
            np.concatenate([self._known[s][i][:size] for s in synsets]) for i in (0, 1)
        )
        starts = np.arange(0, len(values) + 1, size, dtype=np.int32)
        return sparse.csr_array((values, indices, starts), shape=(len(synsets), self.size))

    def _walk(self, seeds: list[int]) -> None:
        columns = np.arange(len(seeds))
        shape, restart = (len(seeds), self.size), np.float32(1 - _DAMPING)
        start = sparse.csr_array((np.ones(len(seeds), np.float32), (columns, seeds)), shape=shape)
        steps = _SPARSE_STEPS + _DENSE_STEPS
        remembered = (1 - _DAMPING) / (1 - _DAMPING * _MEMORY)
        near = start * np.float32(remembered)
        for _ in range(_SPARSE_STEPS):
            near = near @ self._step_from + restart * start
        visits = near.T.toarray(order="C")
        for _ in range(_DENSE_STEPS):
            visits = self._step @ visits
            visits[seeds, columns] += restart
        visits += self._stationary * np.float32(_DAMPING**steps * (1 - remembered))
        for seed, shares in zip(seeds, np.ascontiguousarray(visits.T), strict=True):
            least = np.partition(shares, -min(SIZE, self.size))[-min(SIZE, self.size)]
            kept = np.flatnonzero(shares >= least)
            kept = kept[np.argsort(-shares[kept], kind="stable")[:SIZE]]
            self._known[seed] = kept.astype(np.int32), shares[kept]
