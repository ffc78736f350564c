"""Computes ROUGE (Lin 2004), with the tokens, counts and rounding of ROUGE-1.5.5."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import fsum
from pathlib import Path
from typing import NamedTuple

from corpusdb.errors import CorpusError
from corpusdb.metrics import ROUGE_MEASURES
from corpusdb.records import ENGLISH
from corpusdb.signature import signature
from corpusdb.text import porter
from corpusdb.text.wordnet_files import PARTS_OF_SPEECH, find_wordnet, irregular_forms, not_found
from corpusdb.text.words import unicode_terms

_TOKEN = re.compile(r"[A-Za-z0-9]+")
_WORD = re.compile(r"\S+", re.ASCII)
_UNREAD = re.compile(r"[^\W\d_A-Za-z]")
_UNSPACED = ("ja", "km", "lo", "my", "th", "zh")
_SKIP = 4


class RougeScore(NamedTuple):
    """Recall, precision and F, each rounded to five decimals."""

    recall: float
    precision: float
    f: float


class _Overlap(NamedTuple):
    hits: int
    reference_size: int
    summary_size: int


class _Text:
    """A text's tokens, a line to a sentence, and its n-grams once they are asked for."""

    def __init__(self, sentences: list[list[str]]) -> None:
        self.sentences = sentences
        self.tokens = list(chain.from_iterable(sentences))
        self._grams: dict[str, Counter[Hashable]] = {}

    def grams(self, measure: str) -> Counter[Hashable]:
        if measure not in self._grams:
            self._grams[measure] = self._count(measure)
        return self._grams[measure]

    def _count(self, measure: str) -> Counter[Hashable]:
        tokens = self.tokens
        if measure == "rouge-1":
            return Counter(tokens)
        if measure == "rouge-su4":
            pairs = (zip(tokens, tokens[gap:], strict=False) for gap in range(1, _SKIP + 2))
            # ROUGE-1.5.5 leaves the last token out of the unigrams.
            return Counter(chain(tokens[:-1], *pairs))
        return Counter(zip(*(tokens[n:] for n in range(int(measure[-1]))), strict=False))

    @cached_property
    def positions(self) -> list[dict[str, int]]:
        """For each sentence, each token's positions in it, as a bit mask."""
        found: list[dict[str, int]] = [{} for _ in self.sentences]
        for masks, sentence in zip(found, self.sentences, strict=True):
            for place, token in enumerate(sentence):
                masks[token] = masks.get(token, 0) | 1 << place
        return found


class Rouge:
    """A scorer with fixed settings. It remembers stems and recent texts, so keep it for many."""

    def __init__(
        self,
        language: str = ENGLISH,
        *,
        stem: bool = True,
        jackknife: bool = False,
        words: int | None = None,
    ):
        if words is not None and words < 1:
            raise CorpusError(f"words is {words}; make it 1 or more")
        self.language, stem = language, stem and language == ENGLISH
        self._stems, self._jackknife, self._words = stem, jackknife, words
        wordnet = find_wordnet() if stem else None
        self.lacks_exceptions = stem and wordnet is None
        self._term = _stemmer(wordnet) if stem else str.lower
        self._text = lru_cache(maxsize=64)(self._tokenize)

    @property
    def warnings(self) -> list[str]:
        """The warning, if any, that irregular forms are not stemmed."""
        effect = "scores will differ a little from ROUGE-1.5.5's, which stems irregular forms"
        return [f"{effect}: {not_found()}"] if self.lacks_exceptions else []

    def signature(self, measure: str, **settings: object) -> str:
        """Return the signature of a measure, with this scorer's settings and any extra ones."""
        exceptions = "not-found" if self.lacks_exceptions else "wordnet" if self._stems else "none"
        limit = f"{self._words}w" if self._words else "none"
        fixed = {"stem": self._stems, "exceptions": exceptions, "jackknife": self._jackknife}
        return signature(measure, **fixed, **counting(self.language), limit=limit, **settings)

    def score(self, summary: str, references: Sequence[str], measure: str) -> RougeScore:
        """Return a summary's score by one measure, with the references' counts pooled.

        With jackknifing it is the mean over the ways to leave one reference out.
        """
        if measure not in ROUGE_MEASURES:
            raise CorpusError(
                f"no measure is named {measure!r}; choose {', '.join(ROUGE_MEASURES)}"
            )
        peer = self._text(summary)
        overlaps = [_overlap(peer, self._text(reference), measure) for reference in references]
        if not self._jackknife or len(overlaps) < 2:
            return _pool(overlaps)
        # A summary that is one of the references is scored against the others alone.
        folds = [references.index(summary)] if summary in references else range(len(overlaps))
        scores = [_pool(overlaps[:fold] + overlaps[fold + 1 :]) for fold in folds]
        return RougeScore(
            *(round(fsum(part) / len(folds), 5) for part in zip(*scores, strict=True))
        )

    def tokens(self, text: str) -> list[str]:
        """Return the terms of `text`, as the measures count them."""
        return self._tokenize(text).tokens

    def _tokenize(self, text: str) -> _Text:
        if self.language != ENGLISH:
            terms = map(unicode_terms, text.split("\n"))
            return _Text([line for line in _first(terms, self._words) if line])
        if self._words and len(words := list(_WORD.finditer(text))) > self._words:
            text = text[: words[self._words - 1].end()]
        lines = (list(map(self._term, _TOKEN.findall(line))) for line in text.split("\n"))
        return _Text([line for line in lines if line])


def _first(lines: Iterable[list[str]], room: int | None) -> Iterator[list[str]]:
    for line in lines:
        yield line[:room]
        room = room and max(room - len(line), 0)


def counting(language: str) -> dict[str, str]:
    """Return the settings that tell a signature how words were counted. English has none."""
    tokens = "characters" if language in _UNSPACED else "unicode"
    return {} if language == ENGLISH else {"language": language, "tokens": tokens}


def script_warning(texts: Iterable[tuple[str, str]]) -> list[str]:
    """Return a warning if ROUGE drops most letters of some texts, each given with its name."""
    lost = [
        name
        for name, text in texts
        if not text.isascii() and 2 * len(_UNREAD.findall(text)) > sum(map(str.isalpha, text))
    ]
    if not (lost := list(dict.fromkeys(lost))):
        return []
    more = f" and {len(lost) - 1} more" if len(lost) > 1 else ""
    return [
        f"{lost[0]}{more}: the script is not Latin, and in English ROUGE counts only the letters a"
        " to z and digits, so its scores mean little; name the language with --language"
    ]


@lru_cache(maxsize=2)
def _stemmer(wordnet: Path | None) -> Callable[[str], str]:
    lists = [irregular_forms(wordnet, part) for part in PARTS_OF_SPEECH] if wordnet else []
    irregular = {form: bases[0] for forms in lists for form, bases in forms.items()}

    @lru_cache(maxsize=1 << 17)
    def term(token: str) -> str:
        token = token.lower()
        return token if len(token) <= 3 else irregular.get(token) or porter.stem(token)

    return term


def _overlap(summary: _Text, reference: _Text, measure: str) -> _Overlap:
    if measure == "rouge-l":
        shared = _clip(_union_lcs(summary, reference), summary.grams("rouge-1"))
        return _Overlap(shared, len(reference.tokens), len(summary.tokens))
    ours, theirs = summary.grams(measure), reference.grams(measure)
    return _Overlap(_clip(ours, theirs), theirs.total(), ours.total())


def _clip(one: Mapping[Hashable, int], other: Mapping[Hashable, int]) -> int:
    return sum([min(one[gram], other[gram]) for gram in one.keys() & other.keys()])


def _union_lcs(summary: _Text, reference: _Text) -> Counter[Hashable]:
    """Count the reference's tokens on a longest common subsequence with any summary sentence."""
    hits: Counter[Hashable] = Counter()
    for sentence, masks in zip(reference.sentences, reference.positions, strict=True):
        everything = (1 << len(sentence)) - 1
        marked: set[int] = set()
        unmarked = set(masks)
        for other in summary.sentences:
            # A sentence can add nothing unless it has a token that is still unmarked.
            if unmarked.isdisjoint(other):
                continue
            # Hyyrö's (2004) bit vectors: a column's zeros are the places at which the LCS grows.
            column, columns = everything, list[int]()
            for matches in map(masks.get, other, [0] * len(other)):
                if matches:
                    kept = column & matches
                    column = (column + kept | column - kept) & everything
                elif not (columns and columns[-1]):
                    # Of tokens in a row that match nothing, only the first bears on the way back.
                    continue
                columns.append(matches | ~column & everything)
                columns.append(matches)
            # Back through the table as ROUGE-1.5.5 goes: a match, else up if that loses nothing.
            below = everything
            while below and columns:
                matches, stops = columns.pop(), columns.pop() & below
                if not stops:
                    break
                place = stops.bit_length() - 1
                if matches >> place & 1:
                    marked.add(place)
                    below = (1 << place) - 1
                else:
                    below = (2 << place) - 1
            unmarked = {token for place, token in enumerate(sentence) if place not in marked}
        hits.update([sentence[place] for place in marked])
    return hits


def _pool(overlaps: Sequence[_Overlap]) -> RougeScore:
    hits, reference_size, summary_size = map(sum, zip((0, 0, 0), *overlaps, strict=True))
    recall = round(hits / reference_size, 5) if reference_size else 0.0
    precision = round(hits / summary_size, 5) if summary_size else 0.0
    # ROUGE-1.5.5 takes F from the rounded figures.
    mean = 0.5 * precision + 0.5 * recall
    return RougeScore(recall, precision, round(precision * recall / mean, 5) if mean else 0.0)
