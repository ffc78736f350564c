"""Indexes a docset's sentences by their words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from corpusdb.matching.records import Sentence
from corpusdb.text.datelines import dateline_length
from corpusdb.text.words import fold

# A shorter excerpt needs the context that alignment gives it.
_SHORTEST_EXCERPT = 8


class Wording:
    """The words of a source sentence, shared by its exact copies. Positions count letters."""

    __slots__ = ("body", "dateline_letters", "number", "phrase", "repeats", "size", "words")

    def __init__(self, number: int, phrase: str, words: list[str], body: int) -> None:
        self.number = number
        self.phrase = phrase
        self.words = words
        self.size = len(phrase) - len(words) + 1
        self.body = body
        """The index of the first word after the dateline."""
        self.dateline_letters = self.letters_before(body) if body else 0
        self.repeats: list[Copy] = []
        """Every sentence with these words, under whatever dateline. They share one list."""

    def letters_before(self, word: int) -> int:
        return len("".join(self.words[:word]))


class Copy:
    """One occurrence of a wording. `index` is its place among the docset's sentences."""

    __slots__ = ("folded", "index", "sentence", "wording")

    def __init__(self, index: int, sentence: Sentence, folded: str, wording: Wording) -> None:
        self.index = index
        self.sentence = sentence
        self.folded = folded
        self.wording = wording


class _Holders(dict[str, int]):
    """The set of wordings that hold each word, made from its postings when first asked for."""

    def __init__(self) -> None:
        self.postings: defaultdict[str, list[int]] = defaultdict(list)

    def __missing__(self, word: str) -> int:
        bits = 0
        for bit in self.postings.get(word, ()):
            bits |= bit
        self[word] = bits
        return bits


class SourceIndex:
    """Finds wordings by their exact words, or by words that they contain.

    A set of wordings is an integer with one bit for each, so that intersecting two is one AND.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.copies: list[Copy] = []
        self.wordings: list[Wording] = []
        self.holders = _Holders()
        self._by_phrase: dict[str, Wording] = {}
        self._by_body: dict[str, Wording] = {}
        for index, sentence in enumerate(sentences):
            folded = fold(sentence.text)
            words = folded.split()
            phrase = " ".join(words)
            wording = self._by_phrase.get(phrase) or self._add(phrase, words, sentence.text)
            copy = Copy(index, sentence, folded, wording)
            wording.repeats.append(copy)
            self.copies.append(copy)

    def _add(self, phrase: str, words: list[str], text: str) -> Wording:
        dateline = dateline_length(text)
        body = len(fold(text[:dateline]).split()) if dateline else 0
        wording = self._by_phrase[phrase] = Wording(len(self.wordings), phrase, words, body)
        first = self._by_body.setdefault(" ".join(words[body:]) if body else phrase, wording)
        wording.repeats = first.repeats
        self.wordings.append(wording)
        postings, bit = self.holders.postings, 1 << wording.number
        for word in words:
            postings[word].append(bit)
        return wording

    def close(self) -> None:
        """Break the cycles between wordings and copies, so that memory is freed at once."""
        for wording in self.wordings:
            wording.repeats.clear()

    def verbatim(self, words: Sequence[str]) -> tuple[Wording, int] | None:
        """Find the wording that consists of these words, or else the only one that contains them.

        Return it with the index of the word at which they start, or return None.
        """
        phrase = " ".join(words)
        if whole := self._by_phrase.get(phrase) or self._by_body.get(phrase):
            return (whole, len(whole.words) - len(words)) if words else None
        if len(words) < _SHORTEST_EXCERPT or not (holders := self.holding_all(words)):
            return None
        first, *others = self.members(holders)
        before, found, _ = f" {first.phrase} ".partition(f" {phrase} ")
        if found and all(other.repeats is first.repeats for other in others):
            return first, before.count(" ")
        return None

    def holding_all(self, words: Iterable[str], but_one: bool = False) -> int:
        """Return the set of wordings that hold all of `words` or, if `but_one`, all but one."""
        every = all_but_one = (1 << len(self.wordings)) - 1
        for bits in map(self.holders.__getitem__, words):
            if but_one:
                all_but_one = all_but_one & bits | every
            every &= bits
        return all_but_one if but_one else every

    def members(self, bits: int) -> Iterator[Wording]:
        """Yield the wordings in a set."""
        while bits:
            lowest = bits & -bits
            yield self.wordings[lowest.bit_length() - 1]
            bits ^= lowest

    def follows(self, first: Wording, second: Wording) -> bool:
        """Return whether `second` comes straight after `first` in some document."""
        return any(wording.repeats is second.repeats for wording in self.neighbours(first, 1))

    def neighbours(self, wording: Wording, step: int) -> list[Wording]:
        """Return the wordings that stand `step` sentences after `wording` in some document."""
        return [near.wording for copy in wording.repeats if (near := self.beside(copy, step))]

    def beside(self, copy: Copy, step: int) -> Copy | None:
        """Return the sentence `step` places after `copy` in its document."""
        if not 0 <= copy.index + step < len(self.copies):
            return None
        near = self.copies[copy.index + step]
        return near if near.sentence.document_id == copy.sentence.document_id else None
