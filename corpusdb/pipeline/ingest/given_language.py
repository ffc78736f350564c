"""Applies `--language`, also to the docsets whose files have not changed."""

from collections.abc import Collection

from sqlalchemy import Connection, select, update

from corpusdb.db import schema as db
from corpusdb.pipeline.docset.corrections import place_corrections
from corpusdb.pipeline.docset.languages import settle_language
from corpusdb.pipeline.docset.selection import select_docsets

AUTO = "auto"
"""The value of `--language` that has the language detected again."""


def give_language(connection: Connection, docset: int, language: str | None) -> None:
    """Record what `--language` says of a docset, if anything."""
    if language:
        given = None if language == AUTO else language
        connection.execute(update(db.docset).filter_by(id=docset).values(given_language=given))


def apply_language(
    connection: Connection, names: Collection[tuple[str, str]], language: str | None
) -> int:
    """Apply `--language` to the named docsets. Return how many documents got new sentences."""
    # Up to release 0.8.0 every document was cut as English.
    query = select(db.docset.c.id).select_from(db.docset.join(db.docset_document).join(db.document))
    ids = set(connection.scalars(query.where(db.document.c.language != db.docset.c.language)))
    if language:
        differs = db.docset.c.given_language.is_distinct_from(
            None if language == AUTO else language
        )
        ids.update(connection.scalars(select(db.docset.c.id).where(differs)))
    count = 0
    for docset in select_docsets(connection) if ids else ():
        if docset.id in ids and docset[:2] in names:
            give_language(connection, docset.id, language)
            count += settle_language(connection, docset.id)
            place_corrections(connection, docset.id)
    return count
