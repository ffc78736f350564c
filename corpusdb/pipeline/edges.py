"""Cuts passages into propositions and compares those with the SCUs', each only once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import MissingPartError
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import Basis
from corpusdb.pipeline.peak_imports import Imported, load_imported, load_matrix
from corpusdb.pipeline.runs import Cache, Key
from corpusdb.pipeline.selection import Chosen
from corpusdb.records import Proposition
from corpusdb.text import parser
from corpusdb.text.propositions import propositions_of
from corpusdb.text.similarity import describe, load_similarity

FLOOR = 0.5
"""Similarities above this are stored, so that any greater threshold can use them."""


class Passage(NamedTuple):
    """A sentence or, with a uid, an SCU's label."""

    text: str
    scu_uid: int | None = None


class Compared(NamedTuple):
    """The propositions of passages, and each sentence proposition's edges to the SCUs'."""

    propositions: dict[Passage, list[Proposition]]
    edges: dict[Proposition, dict[Proposition, float]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The work that is left to do for one docset. It needs no database."""

    passages: list[Passage]
    known: dict[Passage, list[Proposition]]
    matrix: dict[Proposition, dict[Proposition, float]]
    model: Path | None
    similarity: str
    floor: float

    def __call__(self) -> Compared:
        new = [passage for passage in self.passages if passage not in self.known]
        parsed = propositions_of([passage.text for passage in new], self.model)
        every = self.known | dict(zip(new, parsed, strict=True))
        found = {passage: every[passage] for passage in self.passages}
        rows = sorted({p for key, own in found.items() if key.scu_uid is None for p in own})
        columns = sorted({p for key, own in found.items() if key.scu_uid is not None for p in own})

        edges = {row: dict(self.matrix.get(row, {})) for row in rows}
        if open_rows := [row for row in rows if any(c not in edges[row] for c in columns)]:
            texts = [each.text for each in open_rows], [each.text for each in columns]
            # Rounded, so that the last bits of a sum cannot decide an edge.
            values = load_similarity(self.similarity).matrix(*texts, self.floor).round(6)
            for i, j in np.argwhere(values > self.floor).tolist():
                edges[open_rows[i]].setdefault(columns[j], min(float(values[i, j]), 1))
        return Compared(found, edges)


def find_parser(warnings: list[str]) -> tuple[Path | None, str]:
    """The parser's folder and its name, or None and `none`."""
    try:
        model = parser.find_model()
    except MissingPartError as error:
        warnings.append(f"with no parser, pieces of sentences are the propositions: {error}")
        return None, "none"
    return model, parser.model_name(model)


class Edges:
    """The stored propositions and similarities of one choice of settings."""

    def __init__(self, similarity: str, threshold: float, uses_imports: bool) -> None:
        self.warnings: list[str] = []
        self._similarity, self._uses_imports = similarity, uses_imports
        self._floor = min(threshold, FLOOR)
        self._model, name = find_parser(self.warnings)
        self._parsing = {"parser": name}
        self._parsing["imports"] = "used" if uses_imports else "ignored"
        self.settings = {"similarity": describe(similarity), **self._parsing}
        self._passages = Cache("propositions", self._parsing)
        self._comparing = {**self.settings, "floor": self._floor}
        self._edges = Cache("similarities", self._comparing)

    def signature(self, name: str, basis: Basis, settings: Mapping[str, object]) -> str:
        """It says `imports:used` only of a docset that has some."""
        unused = {"imports": "none"} if self._uses_imports and not basis.has_imports else {}
        return signature(name, **{**settings, **unused})

    def edge_signature(self, basis: Basis) -> str:
        """That of these settings' rows in `proposition_edge`."""
        return self.signature("similarities", basis, self._comparing)

    def imported(self, connection: Connection, docset: Chosen, basis: Basis) -> Imported:
        """The propositions that take the place of the parser's."""
        if not (self._uses_imports and basis.has_imports):
            return Imported()
        imported = load_imported(connection, docset.id, basis.pyramid.scus)
        if imported.scus_differ:
            self.warnings.append(
                f"{docset.docset}: the imported SCU propositions are not used, since their"
                " lines and weights are not the pyramid's; build the .pyr that they came from"
            )
        return imported

    def prepare(
        self,
        connection: Connection,
        docset: int,
        basis: Basis,
        imported: Imported,
        sentences: Iterable[str],
    ) -> Comparison:
        """What `sentences` need beyond what is stored."""
        stored = _stored(connection, self._passages.find(connection, docset))
        done = _compared(connection, self._edges.find(connection, docset))
        todo = [
            p
            for p in map(Passage, sorted(set(sentences)))
            if p not in stored or stored[p].id not in done
        ]
        labels = [Passage(scu.statements[0], scu.uid) for scu in basis.pyramid.scus]
        known = {
            label: list(own) for label in labels if (own := imported.scus.get(label.scu_uid or 0))
        }
        for passage in todo:
            if (own := imported.of_sentence(passage.text)) is not None:
                known[passage] = list(own)
        known |= {p: list(stored[p].propositions.values()) for p in labels + todo if p in stored}
        # The imported matrix is ADW's.
        has_matrix = todo and self._uses_imports and self._similarity == "adw"
        matrix = load_matrix(connection, docset) if has_matrix else {}
        return Comparison(labels + todo, known, matrix, self._model, self._similarity, self._floor)

    def store(self, connection: Connection, docset: int, basis: Basis, compared: Compared) -> None:
        """Add what a `Comparison` found, unless another program has meanwhile."""
        marks = {
            "basis": basis.checksum,
            "signature": self.signature("propositions", basis, self._parsing),
        }
        key, batch = self._passages.open(connection, docset, **marks), Batch(connection)
        stored = _stored(connection, key)
        for passage, own in compared.propositions.items():
            if passage not in stored:
                passage_id = batch.add(db.passage, **key, **passage._asdict())
                ids = [batch.add(db.proposition, passage_id=passage_id, **p._asdict()) for p in own]
                stored[passage] = _Stored(passage_id, dict(zip(ids, own, strict=True)))

        marks["signature"] = self.edge_signature(basis)
        key = self._edges.open(connection, docset, **marks)
        done = _compared(connection, key)
        targets: defaultdict[Proposition, list[int]] = defaultdict(list)
        for label in (passage for passage in stored if passage.scu_uid is not None):
            for target, proposition in stored[label].propositions.items():
                targets[proposition].append(target)
        for passage in compared.propositions:
            if passage.scu_uid is None and stored[passage].id not in done:
                batch.add_link(db.passage_comparison, **key, passage_id=stored[passage].id)
                for source, proposition in stored[passage].propositions.items():
                    for other, value in compared.edges[proposition].items():
                        for target in targets[other] if value > self._floor else ():
                            row = {"proposition_id": source, "scu_proposition_id": target}
                            batch.add_link(db.proposition_similarity, **key, **row, value=value)
        batch.flush()

    def load(self, connection: Connection, docset: int) -> dict[str, list[dict[int, float]]]:
        """For each stored sentence, and each of its propositions, the best similarity by SCU."""
        stored = _stored(connection, self._passages.find(connection, docset))
        uids = {key: passage.scu_uid for passage, own in stored.items() for key in own.propositions}
        best: defaultdict[int, dict[int, float]] = defaultdict(dict)
        edges = select(db.proposition_similarity).filter_by(**self._edges.find(connection, docset))
        for row in connection.execute(edges):
            own, uid = best[row.proposition_id], uids[row.scu_proposition_id] or 0
            own[uid] = max(row.value, own.get(uid, 0))
        return {
            passage.text: [best[key] for key in own.propositions]
            for passage, own in stored.items()
            if passage.scu_uid is None
        }


class _Stored(NamedTuple):
    id: int
    propositions: dict[int, Proposition]


def _stored(connection: Connection, key: Key) -> dict[Passage, _Stored]:
    own = db.proposition.c
    query = (
        select(db.passage.c.text, db.passage.c.scu_uid, db.passage.c.id)
        .filter_by(**key)
        .add_columns(own.id, own.subject, own.predicate, own.object, own.kind)
        .outerjoin_from(db.passage, db.proposition)
    )
    found: dict[Passage, _Stored] = {}
    for text, uid, passage_id, proposition_id, *fields in connection.execute(
        query.order_by(own.id)
    ):
        entry = found.setdefault(Passage(text, uid), _Stored(passage_id, {}))
        if proposition_id:
            entry.propositions[proposition_id] = Proposition(*fields)
    return found


def _compared(connection: Connection, key: Key) -> Collection[int]:
    return set(connection.scalars(select(db.passage_comparison.c.passage_id).filter_by(**key)))
