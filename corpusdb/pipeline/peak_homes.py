"""Decides whose a file of ClausIE's output or a similarity matrix is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from sqlalchemy import Connection

from corpusdb.db import schema as db
from corpusdb.formats import names
from corpusdb.formats.locations import Rejected, path_parts, skipped
from corpusdb.formats.peak import CLAUSIE_SUFFIX
from corpusdb.pipeline.home import Home, Neighbours
from corpusdb.pipeline.ledger import Ledger
from corpusdb.pipeline.scan import InputFile
from corpusdb.pipeline.text_homes import AMBIGUOUS

_UNCLAIMED = (
    "holds propositions or similarities, but not whose; build it with its docset's files,"
    " or put it in a folder named after that docset, such as D0903-A/"
)


def find_peak_homes(
    connection: Connection, ledger: Ledger, files: Sequence[InputFile], homes: Mapping[str, Home]
) -> tuple[dict[str, Home], list[Rejected]]:
    """By its own name, else its document's, else a folder's, else the one docset beside it."""
    if not (peak := [file for file in files if file.kind == "peak"]):
        return {}, []
    peak_paths = {file.location.path for file in peak}
    stored = ledger.homes(connection, db.source_file.c.section.is_(None))
    known = {path: home for path, home in stored.items() if path not in peak_paths} | dict(homes)
    neighbours = Neighbours((path_parts(path)[:-1], home) for path, home in known.items())
    holders: defaultdict[str, set[Home]] = defaultdict(set)
    for path, home in known.items():
        holders[_document_of(path_parts(path)[-1])].add(Home(*home[:2]))

    found, skips = {}, []
    for file in peak:
        near = neighbours.nearest(file.folder)[1]
        beside = holders.get(_document_of(file.name), set())
        folders = (named[0] for f in reversed(file.folder) if (named := names.folder_docset(f)))
        choices = (_named(names.pyramid_docset(file.name)), beside & near, beside)
        for own in (*choices, _named(next(folders, None)), near):
            if len(own) == 1:
                found[file.location.path] = min(own).borrowed()
                break
        else:
            skips.append(skipped(file.location, _UNCLAIMED, AMBIGUOUS))
    return found, skips


def _named(docset: str | None) -> set[Home]:
    return {Home.of(docset)} if docset else set()


def _document_of(name: str) -> str:
    stem = PurePath(name).stem if name.lower().endswith((".txt", ".xml", ".sgml")) else name
    return stem.lower().removesuffix(CLAUSIE_SUFFIX)
