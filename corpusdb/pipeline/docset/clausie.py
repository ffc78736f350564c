"""Loads the propositions and similarities that were imported from ClausIE and ADW files."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, select

from corpusdb.db import schema as db
from corpusdb.metrics.proposition_graph import ClausieOutput
from corpusdb.records import Proposition, TargetSCU
from corpusdb.text.words import letters_of

_IMPORTED = db.imported_proposition


def load_clausie_output(
    connection: Connection, docset: int, scus: Sequence[TargetSCU]
) -> ClausieOutput:
    """Return a docset's imported propositions.

    `scus` are in the order of the .pyr and its lines.
    """
    imported = ClausieOutput()
    for _, group in groupby(_rows(connection, docset, "sentence", "scu"), lambda row: row.path):
        lines = [list(line) for _, line in groupby(group, lambda row: row.position)]
        propositions = [
            tuple(_proposition(r) for r in line if r.subject is not None) for line in lines
        ]
        if lines[0][0].role == "sentence":
            for line, found in zip(lines, propositions, strict=True):
                imported.sentences.setdefault(letters_of(line[0].sentence), found)
        elif [line[0].weight for line in lines] == [scu.weight for scu in scus]:
            imported.scus = dict(zip((scu.uid for scu in scus), propositions, strict=True))
        else:
            imported.scus_differ = True
    return imported


def load_matrix(connection: Connection, docset: int) -> dict[Proposition, dict[Proposition, float]]:
    """Return each source proposition's imported similarity to each SCU proposition."""
    headings = {row.id: _proposition(row) for row in _rows(connection, docset, "row", "column")}
    query = (
        select(db.imported_similarity)
        .join(_IMPORTED, _IMPORTED.c.id == db.imported_similarity.c.row_id)
        .join(db.source_file)
        .where(db.source_file.c.docset_id == docset)
        .order_by(db.source_file.c.sha256)
    )
    matrix: dict[Proposition, dict[Proposition, float]] = {}
    for row, column, value in connection.execute(query):
        matrix.setdefault(headings[column], {})[headings[row]] = value
    return matrix


def _rows(connection: Connection, docset: int, *roles: str) -> list[Row[Any]]:
    query = select(_IMPORTED, db.source_file.c.path).join_from(_IMPORTED, db.source_file)
    query = query.where(db.source_file.c.docset_id == docset, _IMPORTED.c.role.in_(roles))
    return sorted(connection.execute(query), key=lambda row: (row.path, row.id))


def _proposition(row: Row[Any]) -> Proposition:
    return Proposition(row.subject, row.predicate, row.object, "imported")
