"""Computes the similarity ADW: Align, Disambiguate and Walk (Pilehvar, Jurgens and Navigli 2013).

Each word or compound takes the WordNet sense that is nearest to the other text. A text's signature
is the sum of its senses' personalised PageRank vectors, and two signatures are compared by weighted
overlap. The values run lower than the original's, from which this departs in three ways:

- The original's graph has the senses that people tagged in WordNet's definitions. Here each word's
  commonest sense stands in.
- A walk takes five steps and estimates the rest, and keeps 1,000 synsets. Each is computed once in
  a process.
- With a threshold of 0.5 or more, pairs whose words hardly align are not compared.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpusdb.errors import MissingPartError
from corpusdb.text.models import parser
from corpusdb.text.walks import Walks
from corpusdb.text.wordnet import Senses, WordNet
from corpusdb.text.wordnet_files import find_wordnet, not_found

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PARTS = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_ALIGNED_SIZE = 100
# Seven pairs in eight align worse than this, and hardly any of those would score above the floor.
_LEAST_FIT, _SCREENED_FLOOR = 0.1, 0.5
_ROWS_AT_ONCE, _PAIRS_AT_ONCE = 256, 512
_Ranking = NDArray[np.intp]


class _Side:
    """Some texts' words and senses, as arrays."""

    def __init__(self, texts: Sequence[list[Senses]], walks: Walks) -> None:
        words = list(dict.fromkeys(chain.from_iterable(texts)))
        self.synsets = np.unique(np.concatenate(words))
        number = {word: index for index, word in enumerate(words)}
        self.texts = [np.array([number[word] for word in text]) for text in texts]
        self.words = [np.searchsorted(self.synsets, word) for word in words]
        heads = walks.signatures(self.synsets.tolist(), _ALIGNED_SIZE)
        values = heads.data.reshape(len(self.synsets), -1)
        values /= np.linalg.norm(values, axis=1, keepdims=True)
        self.heads = heads

    def closest(self, cosines: NDArray[np.float32]) -> NDArray[np.float32]:
        """Return, for each text, the greatest of its senses' rows of `cosines`."""
        by_word = np.array([cosines[word].max(axis=0) for word in self.words])
        return np.array([by_word[text].max(axis=0) for text in self.texts])

    def choose(self, closest: NDArray[np.float32]) -> tuple[NDArray[np.int_], NDArray[np.float32]]:
        """Return the synset that each word takes, and how well each text aligns, by other text."""
        by_sense = np.ascontiguousarray(closest.T)
        # On a tie the first sense wins, which is the commonest.
        chosen = np.array([word[by_sense[word].argmax(axis=0)] for word in self.words])
        fit = np.take_along_axis(by_sense, chosen, axis=0)
        return self.synsets[chosen].T, np.array([fit[text].mean(axis=0) for text in self.texts])


class ADW:
    """The ADW similarity, which compares many pairs of texts at a time."""

    def __init__(self) -> None:
        if not (folder := find_wordnet()):
            raise MissingPartError(f"ADW needs WordNet, and {not_found()}")
        self._tagger = parser.find_model()
        self._wordnet = WordNet(folder)
        self._walks = Walks(self._wordnet.graph)
        self._ranks = np.zeros(self._walks.size, np.float32)
        self._counting = np.arange(1, self._walks.size + 1, dtype=np.float32)
        self._best_overlap = np.cumsum(0.5 / self._counting.astype(float))

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        """Return each pair's similarity. A pair that aligns too badly to reach `floor` gets 0."""
        values = np.zeros((len(rows), len(columns)))
        wide = self._senses(columns)
        if not wide:
            return values
        right = _Side(list(wide.values()), self._walks)
        for low in range(0, len(rows), _ROWS_AT_ONCE):
            if tall := self._senses(rows[low : low + _ROWS_AT_ONCE]):
                block = self._compare(_Side(list(tall.values()), self._walks), right, floor)
                values[np.ix_([low + row for row in tall], list(wide))] = block
        return values

    def _senses(self, texts: Sequence[str]) -> dict[int, list[Senses]]:
        """Return the senses of each text's words, by the text's number, if WordNet has any."""
        tagged = map(_tagged_words, parser.tag(self._tagger, texts))
        found = (list(self._wordnet.senses_in(words)) for words in tagged)
        return {number: words for number, words in enumerate(found) if words}

    def _compare(self, left: _Side, right: _Side, floor: float) -> NDArray[np.float64]:
        cosines = (left.heads @ right.heads.T).toarray().round(5)
        left_senses, left_fit = left.choose(right.closest(np.ascontiguousarray(cosines.T)))
        right_senses, right_fit = right.choose(left.closest(cosines))
        fit = (left_fit + right_fit.T) / 2
        pairs = np.argwhere(fit >= (_LEAST_FIT if floor >= _SCREENED_FLOOR else 0)).tolist()
        values = np.zeros(fit.shape)
        for low in range(0, len(pairs), _PAIRS_AT_ONCE):
            batch = pairs[low : low + _PAIRS_AT_ONCE]
            sense_lists = [
                tuple(sorted(senses.tolist()))
                for i, j in batch
                for senses in (left_senses[j, left.texts[i]], right_senses[i, right.texts[j]])
            ]
            ranking = dict(self._rank(list(set(sense_lists))))
            for (i, j), one, other in zip(batch, sense_lists[::2], sense_lists[1::2], strict=True):
                values[i, j] = self._weighted_overlap(ranking[one], ranking[other])
        return values

    def _rank(self, sense_lists: list[Senses]) -> Iterator[tuple[Senses, _Ranking]]:
        """Yield each list of senses with the synsets of its signature, the most visited first.

        The walk is linear in its seeds, so a text's signature is the sum of its senses' signatures.
        """
        synsets, columns = np.unique(np.concatenate(sense_lists), return_inverse=True)
        starts = np.cumsum([0, *map(len, sense_lists)], dtype=np.int32)
        seeds = sparse.csr_array(
            (np.ones(len(columns), np.float32), columns.astype(np.int32), starts)
        )
        sums = seeds @ self._walks.signatures(synsets.tolist())
        # A positive float's bits sort as it does, so one sort of 64-bit keys orders the synsets.
        keys = np.empty((sums.nnz, 2), "<u4")
        keys[:, 0], keys[:, 1] = sums.indices, ~sums.data.view(np.uint32)
        packed = keys.view("<u8").ravel()
        for senses, (low, high) in zip(sense_lists, pairwise(sums.indptr.tolist()), strict=True):
            packed[low:high].sort()
            yield senses, keys[low:high, 0].astype(np.intp)

    def _weighted_overlap(self, one: _Ranking, other: _Ranking) -> float:
        self._ranks[one] = self._counting[: len(one)]
        ranks = self._ranks[other]
        self._ranks[one] = 0
        shared = (ranks > 0).nonzero()[0]
        if not len(shared):
            return 0
        overlap = (1 / (ranks[shared] + self._counting[shared])).sum(dtype=float)
        return float(overlap / self._best_overlap[len(shared) - 1])


def _tagged_words(doc: "Doc") -> list[tuple[str, str | None]]:
    words: list[tuple[str, str | None]] = []
    for token in doc:
        # spaCy cuts "solar-powered" in three, but it is one word to WordNet, or none.
        hyphen = doc[token.i - 1] if token.i > 1 else token
        if hyphen.text == "-" and not hyphen.whitespace_ and len(words) > 1 and hyphen != token:
            words[-2:] = [(f"{words[-2][0]}-{token.lower_}", "any")]
        else:
            words.append((token.lower_, _PARTS.get(token.pos_)))
    return words
