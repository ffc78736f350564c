"""Indexes a docset's sentences by their words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from corpusdb.matching.model import Sentence
from corpusdb.text.datelines import dateline_length
from corpusdb.text.words import fold


class Wording:
    """The words of a sentence, shared by its exact copies. Positions in it count letters."""

    def __init__(self, number: int, words: list[str], body: int, repeats: list["Copy"]) -> None:
        self.number = number
        self.words = words
        self.body = body
        """The index of the first word after the dateline."""
        self.repeats = repeats
        """Every sentence with these words, under whatever dateline."""

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)

    @cached_property
    def bounds(self) -> list[int]:
        """The letter at which each word starts, and then the number of letters."""
        return [0, *accumulate(map(len, self.words))]

    @property
    def dateline_letters(self) -> int:
        return self.bounds[self.body] if self.body else 0


class Copy:
    """One occurrence of a wording. `index` is its place among the docset's sentences."""

    __slots__ = ("folded", "index", "sentence", "wording")

    def __init__(self, index: int, sentence: Sentence, folded: str, wording: Wording) -> None:
        self.index = index
        self.sentence = sentence
        self.folded = folded
        self.wording = wording


class SourceIndex:
    """Finds wordings by their exact words, or by words that they contain.

    A set of wordings is an integer with one bit for each, so that intersecting two is one AND.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.copies: list[Copy] = []
        self.wordings: list[Wording] = []
        self._by_words: dict[str, Wording] = {}
        self._by_body: dict[str, list[Copy]] = {}
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        self._bits: dict[str, int] = {}
        for index, sentence in enumerate(sentences):
            folded = fold(sentence.text)
            words = folded.split()
            key = " ".join(words)
            wording = self._by_words.get(key) or self._add(key, words, sentence.text, folded)
            copy = Copy(index, sentence, folded, wording)
            wording.repeats.append(copy)
            self.copies.append(copy)

    def _add(self, key: str, words: list[str], text: str, folded: str) -> Wording:
        number = len(self.wordings)
        body = len(folded[: dateline_length(text)].split())
        repeats = self._by_body.setdefault(" ".join(words[body:]) if body else key, [])
        wording = self._by_words[key] = Wording(number, words, body, repeats)
        self.wordings.append(wording)
        postings = self._postings
        for word in words:
            postings[word].append(number)
        return wording

    def exact(self, words: Sequence[str]) -> Wording | None:
        """The wording that is just these words, with or without its dateline."""
        key = " ".join(words)
        if wording := self._by_words.get(key):
            return wording
        repeats = self._by_body.get(key)
        return repeats[0].wording if repeats else None

    def holding(self, word: str) -> int:
        """The set of wordings that contain `word`."""
        bits = self._bits.get(word)
        if bits is None:
            bits = 0
            for number in self._postings.get(word, ()):
                bits |= 1 << number
            self._bits[word] = bits
        return bits

    def holding_nearly_all(self, words: Iterable[str]) -> int:
        """The set of wordings that lack at most one of `words`, or none if those are few."""
        every = all_but_one = (1 << len(self.wordings)) - 1
        distinct = set(words)
        for word in distinct:
            bits = self.holding(word)
            all_but_one = all_but_one & bits | every
            every &= bits
        return all_but_one if len(distinct) > 5 else every

    def members(self, bits: int) -> Iterator[Wording]:
        """The wordings in a set."""
        while bits:
            lowest = bits & -bits
            yield self.wordings[lowest.bit_length() - 1]
            bits ^= lowest

    def neighbours(self, wording: Wording, step: int) -> list[Wording]:
        """The wordings that stand `step` sentences after `wording` in some document."""
        return [near.wording for copy in wording.repeats if (near := self.beside(copy, step))]

    def beside(self, copy: Copy, step: int) -> Copy | None:
        """The sentence `step` places after `copy` in its document."""
        if not 0 <= copy.index + step < len(self.copies):
            return None
        near = self.copies[copy.index + step]
        return near if near.sentence.document_id == copy.sentence.document_id else None
