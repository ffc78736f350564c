"""Makes a pyramid from references, by cutting them into units and grouping units that agree.

Each group is an SCU. Its weight is its number of units, and its label is the most central one.
"""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Judge
from corpusdb.judges.spec import LEXICAL, JudgeSpec
from corpusdb.labelling.grouping import judged_groups
from corpusdb.records import (
    ENGLISH,
    MODEL_MADE,
    SCU,
    Contributor,
    Part,
    Pyramid,
    Reference,
    Summary,
)
from corpusdb.signature import signature
from corpusdb.text.facts.clause import Fact
from corpusdb.text.facts.cutting import facts_of, sentences_as_facts
from corpusdb.text.models.parser import find_model, model_name
from corpusdb.text.similarity import check_threshold, describe

THRESHOLDS = {"adw": 0.55, "embedding": 0.55, "lexical": 0.25, "characters": 0.5}
"""The default threshold for grouping, by similarity.

The first three were chosen on DUC 2006. With `characters`, the threshold applies to the judge's
probability.
"""
RULE = "-" * 10
MOST_UNITS = 10_000
"""The most units that are grouped in one docset. Their similarities then take gigabytes."""


class TooManyUnitsError(CorpusError):
    """Some references are too long to group."""


class PyramidOptions(NamedTuple):
    """The options that say how pyramids are made. None leaves one to its default."""

    judge: JudgeSpec
    similarity: str | None = None
    """The measure that finds the units to compare, in place of the judge's own."""
    threshold: float | None = None
    parse: bool | None = None


class PyramidMaker:
    """Makes pyramids with one choice of options. It can be sent to a worker process."""

    def __init__(
        self, options: PyramidOptions, warnings: list[str], writer: str | None = None
    ) -> None:
        """`writer` names a language model that gives the units."""
        self._parser = None if writer else _find_parser(options, warnings)
        self.judge, self._options, self._writer = (
            make_judge(options.judge, warnings),
            options,
            writer,
        )
        self.languages = self.judge.languages
        self._signatures: dict[str, str] = {}
        self.signature = self.signature_for(ENGLISH)

    def _grouping(self, language: str) -> tuple[str, float, Judge]:
        judge, given = self.judge.in_language(language), self._options.threshold
        similarity = self._options.similarity or judge.similarity
        return (
            similarity,
            THRESHOLDS[similarity] if given is None else check_threshold(given),
            judge,
        )

    def signature_for(self, language: str) -> str:
        """Return the signature of the pyramids that this maker makes in a language."""
        if language not in self._signatures:
            self._signatures[language] = self._signature(language)
        return self._signatures[language]

    def _signature(self, language: str) -> str:
        similarity, threshold, judge = self._grouping(language)
        cutter = model_name(self._parser) if self._parser else "rules"
        return signature(
            "autopyramid",
            units=self._writer or (cutter if language == ENGLISH else "sentences"),
            **judge.settings | {"similarity": describe(similarity), "threshold": threshold},
        )

    def _implies(self, sentence: str, clause: str) -> bool:
        return self.judge.read([(sentence, clause)])[0].entailment > 0

    def make(
        self,
        references: Sequence[Summary],
        cut: Callable[[str], list[Fact]] | None = None,
        language: str = ENGLISH,
    ) -> Pyramid:
        """Return the pyramid of some references. An SCU's label is its most central unit.

        `cut` gives a reference's units, in place of the parser or the rules.
        """
        if language != ENGLISH:
            cut = cut or partial(sentences_as_facts, language=language)
        implies = self._implies if self.judge.is_strict else None
        text, places = _lay_out(references)
        cut = cut or partial(facts_of, parser=self._parser, implies=implies)
        # In order of text, so that neither the references' order nor their names break a tie.
        order = sorted(range(len(references)), key=lambda number: references[number].text)
        units = [(number, fact) for number in order for fact in cut(references[number].text)]
        if len(references) > 1 and len(units) > MOST_UNITS:
            raise TooManyUnitsError(
                f"the references have {len(units):,} units, and the limit is {MOST_UNITS:,}; give"
                " fewer or shorter ones"
            )
        labels, owners = [fact.text for _, fact in units], [number for number, _ in units]
        groups = judged_groups(labels, owners, *self._grouping(language))
        scus, mark = [], MODEL_MADE + self.signature_for(language)
        for uid, group in enumerate(sorted(groups, key=lambda own: (-len(own), min(own))), 1):
            parts = {n: _parts(text, places[owners[n]].start, units[n][1]) for n in sorted(group)}
            contributors = (Contributor(uid, labels[n], None, parts[n]) for n in parts)
            scus.append(SCU(uid, labels[group[0]], mark, tuple(contributors)))
        return Pyramid(text, places, len(places), tuple(scus))


def _find_parser(options: PyramidOptions, warnings: list[str]) -> Path | None:
    """Return the folder of spaCy's model, or None to do without a parser.

    By default the parser is used if it is installed, unless the judge is `lexical`.
    """
    is_lexical = options.judge.names == LEXICAL.names and options.similarity != "adw"
    if options.parse is False or (is_lexical and not options.parse):
        return None
    try:
        return find_model()
    except MissingPartError as error:
        if options.parse or os.getenv("CORPUSDB_SPACY_MODEL"):
            raise
        warnings.append(f"going on with --no-parse, which makes fewer cuts: {error}")
        return None


def _lay_out(references: Sequence[Summary]) -> tuple[str, tuple[Reference, ...]]:
    """Join the references into one text with a header above each, as DUCView does."""
    text, places = "", list[Reference]()
    for each in references:
        is_taken = any(place.author == each.author for place in places)
        author = f"{each.author}-{len(places) + 1}" if is_taken else each.author
        text += f"{RULE}\n{author}\n{RULE}\n"
        places.append(Reference(author, author, len(text), len(text) + len(each.text)))
        text += f"{each.text}\n"
    return text, tuple(places)


def _parts(text: str, at: int, fact: Fact) -> tuple[Part, ...]:
    spans = ((at + start, at + end) for start, end in fact.spans)
    return tuple(Part(text[start:end], start, end, start, end, True) for start, end in spans)
