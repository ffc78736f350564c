"""Writes the pyramids that a model made as DUCView's files, for `autopyramid --to`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.writers.pyr import pyr_bytes
from corpusdb.pipeline.docset.pyramids import load_generated
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.outputs import Outputs

_NOT_IN_NAMES = re.compile(r"[^\w.+ -]|\A\.")


def pyr_paths(docsets: Sequence[StoredDocset], to: Path) -> list[Path]:
    """Return a file for each docset."""
    if to.suffix.lower() == ".pyr" and not to.is_dir():
        if len(docsets) != 1:
            raise CorpusError(
                f"{to}: a .pyr holds one pyramid, and {len(docsets)} docsets would get one from a"
                " model; choose one that has no other with --docset, or name a folder"
            )
        return [to]
    names = [_NOT_IN_NAMES.sub("_", docset.docset) for docset in docsets]
    uses = Counter(map(str.lower, names))
    return [
        to / (f"{name}.pyr" if uses[name.lower()] == 1 else f"{name}_{docset.id}.pyr")
        for name, docset in zip(names, docsets, strict=True)
    ]


def write_pyr(database: Database, outputs: Outputs, docset: StoredDocset, path: Path) -> bool:
    """Write a docset's model-made pyramid, and return whether it has one."""
    with database.read() as connection:
        pyramid = load_generated(connection, docset.id)
    if pyramid:
        with outputs.open(path) as stream:
            stream.write(pyr_bytes(pyramid))
    return pyramid is not None
