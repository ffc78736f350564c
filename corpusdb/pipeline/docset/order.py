"""Keeps docsets in the order in which they were given, and lines them up with a table's rows."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select, update

from corpusdb.db import schema as db
from corpusdb.db.batch import chunks, streamed
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, natural
from corpusdb.pipeline.docset.source_files import file_path

_FILE = db.source_file.c
_SECTIONS = select(*_FILE["docset_id", "path", "section", "position", "row_id", "is_gone"]).where(
    _FILE.section.is_not(None), _FILE.docset_id.is_not(None)
)
_Place = tuple[str, int | None]
"""A file, and the number from 1 of a section in it."""


def number_docsets(connection: Connection) -> None:
    """Give each docset its position in its dataset: by file and row, or else by name."""
    places, files = _places(connection, with_gone=True), dict[str, str]()
    rows = []
    for row in streamed(connection, select(*db.docset.c["id", "dataset_id", "name", "position"])):
        file, number = places.get(row.id, ("", 0))
        files[file] = files.get(file) or natural(file)
        rows.append((files[file], number or 0, natural(row.name), *row))
    counts, moved = Counter[int](), []
    for *_, key, dataset, _, position in sorted(rows):
        moved += [{"key": key, "position": counts[dataset]}] * (position != counts[dataset])
        counts[dataset] += 1
    for some in chunks(moved):
        connection.execute(update(db.docset).where(db.docset.c.id == bindparam("key")), list(some))


def table_rows(
    connection: Connection, chosen: Sequence[StoredDocset], split: str | None
) -> list[StoredDocset | None]:
    """Return docsets as their tables now list them, with None for each row that was not stored.

    A docset whose row has left its table is left out. `split` is the one that was chosen, if any.
    """
    places, known = _places(connection, with_gone=False), _places(connection, with_gone=True)
    if old := [each.docset for each in chosen if places.get(each.id, ("", 0))[1] is None]:
        raise CorpusError(
            f"an older release built {first_few(old)}, and kept no order of the rows; run"
            " `corpusdb build` on their table again, or name each line's docset with --ids"
        )
    by_file = defaultdict[str, list[tuple[float, StoredDocset | None]]](list)
    for docset in (each for each in chosen if each.id in places or each.id not in known):
        file, number = places.get(docset.id, ("", 0))
        by_file[file].append((number or 0, docset))
    for path, gaps in connection.execute(select(_FILE.path, _FILE.gaps).where(_FILE.gaps != "[]")):
        for before, its in json.loads(gaps) if path in by_file else ():
            by_file[path] += [(before + 0.5, None)] * (None in (split, its) or its == split)
    return [each for own in by_file.values() for _, each in sorted(own, key=lambda row: row[0])]


def _places(connection: Connection, with_gone: bool) -> dict[int, _Place]:
    """Return where each docset stands. A row with its texts goes before one that adds to it."""
    best: dict[int, tuple[bool, str, _Place]] = {}
    for row in streamed(connection, _SECTIONS):
        if with_gone or not row.is_gone:
            place = file_path(row), row.position
            other = best.get(row.docset_id)
            own = row.row_id is None, place[0], place
            if not other or (own[0], natural(own[1])) < (other[0], natural(other[1])):
                best[row.docset_id] = own
    return {docset: each[-1] for docset, each in best.items()}
