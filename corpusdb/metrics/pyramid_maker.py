"""Chooses how a model makes pyramids, from a command's options and the installed extras."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from corpusdb.errors import MissingPartError
from corpusdb.metrics.autopyramid import THRESHOLDS, make_pyramid
from corpusdb.metrics.judges.choice import JudgeChoice, default_similarity
from corpusdb.metrics.signature import signature
from corpusdb.records import Pyramid, Summary
from corpusdb.text.facts.clause import Fact
from corpusdb.text.facts.cutting import facts_of
from corpusdb.text.models.parser import find_model, model_name
from corpusdb.text.similarity import check_threshold, describe


class PyramidMaker:
    """A way to cut units and to group them. None leaves an option to its default."""

    def __init__(
        self,
        similarity: str | None,
        threshold: float | None,
        entailment: bool | None,
        device: str | None,
        parse: bool | None,
        warnings: list[str],
        writer: str | None = None,
    ) -> None:
        """`writer` names a language model that gives the units."""
        self._parser = None if writer else _find_parser(parse, similarity, warnings)
        similarity = similarity or ("embedding" if entailment else default_similarity(warnings))
        name = describe(similarity)
        threshold = THRESHOLDS[similarity] if threshold is None else check_threshold(threshold)
        judged_by = "lexical" if name == "adw" else similarity
        self._choice = choice = JudgeChoice(judged_by, entailment, None, device)
        warnings += choice.warnings
        self.signature = signature(
            "autopyramid",
            units=writer or (model_name(self._parser) if self._parser else "rules"),
            **choice.settings | {"similarity": name, "threshold": threshold},
        )
        self._make = partial(
            make_pyramid, similarity=similarity, threshold=threshold, model=self.signature
        )

    def for_docset(
        self, docset: str, cut: Callable[[str], list[Fact]] | None = None
    ) -> Callable[[Sequence[Summary]], Pyramid]:
        """Return what makes a docset's pyramid of its references. It can be sent to a worker."""
        cut = cut or partial(facts_of, parser=self._parser)
        return partial(self._make, cut=cut, judge=self._choice.maker(docset))


def _find_parser(parse: bool | None, similarity: str | None, warnings: list[str]) -> Path | None:
    """Return spaCy's model if it is asked for or, unless `lexical` is, if it is installed."""
    if parse is False or (not parse and similarity == "lexical"):
        return None
    try:
        return find_model()
    except MissingPartError as error:
        if parse or os.getenv("CORPUSDB_SPACY_MODEL"):
            raise
        warnings.append(f"going on with --no-parse, which cuts coarser units: {error}")
        return None
