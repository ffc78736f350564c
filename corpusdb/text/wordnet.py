"""Reads WordNet as a graph of synsets, and looks up the senses of the words in a text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from corpusdb.errors import MissingPartError
from corpusdb.text.wordnet_files import PARTS_OF_SPEECH, REMEDY, irregular_forms, read_lines
from corpusdb.text.words import FUNCTION_WORDS, STOP_WORDS

Senses = tuple[int, ...]
"""The synsets of one word, the commonest first."""

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv", "s": "adj"}
# The endings that WordNet's own lookup, Morphy, undoes.
_ENDINGS = {
    "noun": "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y",
    "verb": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "adj": "er> est> er>e est>e",
    "adv": "",
}
_RULES = {part: [rule.split(">") for rule in rules.split()] for part, rules in _ENDINGS.items()}
_WORD = re.compile(r"[a-z]{2,}(?:-[a-z]+)*")


class WordNet:
    """WordNet's graph and its index of words. The synsets are numbered from 0."""

    def __init__(self, folder: Path) -> None:
        self._irregular = {part: irregular_forms(folder, part) for part in PARTS_OF_SPEECH}
        self._senses: dict[tuple[str, str], Senses] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        self._lookup = cache(self._find)
        try:
            self.graph = self._read(folder)
        except (LookupError, ValueError) as error:
            raise MissingPartError(f"{folder}: WordNet's files are damaged; {REMEDY}") from error
        self._lookup.cache_clear()

    def senses_in(self, words: Sequence[tuple[str, str | None]]) -> Iterator[Senses]:
        """Yield the senses of each content word or compound, given each word's part of speech.

        With "any" for a part of speech, a word has the one that it most often has.
        """
        at = 0
        while at < len(words):
            length, senses = self._compound([word for word, _ in words[at : at + 3]])
            word, part = words[at]
            if not senses and part and word not in STOP_WORDS and not word[0].isdigit():
                senses = self._lookup(word, part)
            if senses:
                yield senses
            at += length

    def _compound(self, words: list[str]) -> tuple[int, Senses]:
        for length in range(len(words), 1, -1) if words[0] in self._compound_starts else ():
            senses = self._find("_".join(words[:length]), "noun")
            if senses and words[length - 1] not in FUNCTION_WORDS:
                return length, senses
        return 1, ()

    @cached_property
    def _compound_starts(self) -> set[str]:
        return {
            lemma.partition("_")[0] for lemma, _ in self._senses if "_" in lemma
        } - FUNCTION_WORDS

    def _find(self, word: str, part: str) -> Senses:
        lemmas = [
            (form, each)
            for each in (_RULES if part == "any" else [part])
            for form in (
                word,
                *self._irregular[each].get(word, ()),
                *(word[: -len(old)] + new for old, new in _RULES[each] if word.endswith(old)),
            )
            if (form, each) in self._senses
        ]
        return self._senses[max(lemmas, key=self._counts.__getitem__)] if lemmas else ()

    def _read(self, folder: Path) -> sparse.csr_array:
        lines = [(p, line) for p in PARTS_OF_SPEECH for line in read_lines(folder / f"data.{p}")]
        numbers = {(part, line[:8]): number for number, (part, line) in enumerate(lines)}
        for part in PARTS_OF_SPEECH:
            for fields in map(str.split, read_lines(folder / f"index.{part}")):
                offsets = fields[-int(fields[2]) :]
                self._senses[fields[0], part] = tuple([numbers[part, key] for key in offsets])
        for key, _, count in map(str.split, read_lines(folder / "cntlist.rev")):
            lemma, _, rest = key.partition("%")
            self._counts[lemma, _PARTS["nvars"[int(rest[0]) - 1]]] += int(count)

        starts, ends = [], []
        for number, (_, line) in enumerate(lines):
            head, _, gloss = line.partition("|")
            fields = head.split()
            at = 5 + 2 * int(fields[3], 16)
            pointers = range(at, at + 4 * int(fields[at - 1]), 4)
            others = [numbers[_PARTS[fields[i + 2]], fields[i + 1]] for i in pointers]
            # ADW's graph also links a synset to the senses in its definition. Those are tagged
            # only in a separate corpus, so each word's commonest sense stands in.
            definition = _WORD.findall(gloss.partition('"')[0].lower())
            others += [senses[0] for senses in self.senses_in([(w, "any") for w in definition])]
            starts += [number] * len(others)
            ends += others
        shape = len(lines), len(lines)
        links = sparse.csr_array((np.ones(len(ends), np.float32), (starts, ends)), shape=shape)
        return ((links + links.T) > 0).astype(np.float32)
