"""Cuts sentences and SCUs into propositions, and computes the similarities that PEAK needs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusdb.errors import MissingPartError
from corpusdb.records import Proposition
from corpusdb.signature import signature
from corpusdb.text.models import parser
from corpusdb.text.propositions import propositions_of
from corpusdb.text.similarity import describe, load_similarity

FLOOR = 0.5
"""Similarities above this are stored, so that any greater threshold can use them."""


class Passage(NamedTuple):
    """A sentence or, with a uid, an SCU's label."""

    text: str
    scu_uid: int | None = None


class Compared(NamedTuple):
    """Each passage's propositions, and each sentence proposition's similarities to the SCUs'."""

    propositions: dict[Passage, list[Proposition]]
    edges: dict[Proposition, dict[Proposition, float]]


def find_parser(warnings: list[str]) -> tuple[Path | None, str]:
    """Return the parser's folder and name or, with a warning, None and `none`."""
    try:
        model = parser.find_model()
    except MissingPartError as error:
        warnings.append(f"with no parser, pieces of sentences are the propositions: {error}")
        return None, "none"
    return model, parser.model_name(model)


class Comparer:
    """A parser and a similarity, with the settings under which their results are stored."""

    def __init__(
        self, similarity: str, threshold: float, uses_imports: bool, warnings: list[str]
    ) -> None:
        self.similarity, self.uses_imports = similarity, uses_imports
        self.floor = min(threshold, FLOOR)
        self._parser, name = find_parser(warnings)
        self.parsing = {"parser": name, "imports": "used" if uses_imports else "ignored"}
        self.settings = {"similarity": describe(similarity), **self.parsing}
        self.comparing = {**self.settings, "floor": self.floor}

    def signature(self, name: str, settings: Mapping[str, object], has_imports: bool) -> str:
        """Return a signature, which says `imports:used` only if the docset has imported files."""
        unused = {"imports": "none"} if self.uses_imports and not has_imports else {}
        return signature(name, **{**settings, **unused})

    def signatures(self, has_imports: bool) -> tuple[str, str]:
        """Return the signatures of a docset's propositions, and of their similarities."""
        return (
            self.signature("propositions", self.parsing, has_imports),
            self.signature("similarities", self.comparing, has_imports),
        )

    def compare(
        self,
        passages: Sequence[Passage],
        known: dict[Passage, list[Proposition]],
        matrix: Mapping[Proposition, Mapping[Proposition, float]],
    ) -> Compared:
        """Parse the passages that are not `known`, and compare the pairs not in `matrix`."""
        new = [passage for passage in passages if passage not in known]
        parsed = propositions_of([passage.text for passage in new], self._parser)
        every = known | dict(zip(new, parsed, strict=True))
        found = {passage: every[passage] for passage in passages}
        rows = sorted({p for key in found if key.scu_uid is None for p in found[key]})
        columns = sorted({p for key in found if key.scu_uid is not None for p in found[key]})
        edges = {row: dict(matrix.get(row, {})) for row in rows}
        if open_rows := [row for row in rows if any(c not in edges[row] for c in columns)]:
            texts = [each.text for each in open_rows], [each.text for each in columns]
            # Rounded, so that the last bits of a sum cannot decide an edge.
            values = load_similarity(self.similarity).matrix(*texts, self.floor).round(6)
            for i, j in np.argwhere(values > self.floor).tolist():
                edges[open_rows[i]].setdefault(columns[j], min(float(values[i, j]), 1))
        return Compared(found, edges)
