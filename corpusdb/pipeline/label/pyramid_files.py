"""`autopyramid --to`: writes model-made pyramids for DUCView, and never over one of people's."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.files.atomic import atomic_file
from corpusdb.formats.writers.pyr import pyr_bytes
from corpusdb.pipeline.docset.pyramids import load_generated
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.records import MODEL_MADE

_NOT_IN_NAMES = re.compile(r"[^\w.+ -]|\A\.")


def pyr_paths(docsets: Sequence[StoredDocset], to: Path) -> list[Path]:
    """Return a file for each docset. Refuse one that holds a pyramid of people's."""
    if to.suffix.lower() == ".pyr" and not to.is_dir():
        if len(docsets) != 1:
            raise CorpusError(
                f"{to}: a .pyr holds one pyramid, and {len(docsets)} docsets would get one from a"
                " model; choose one that has no other with --docset, or name a folder"
            )
        paths = [to]
    else:
        names = [_NOT_IN_NAMES.sub("_", docset.docset) for docset in docsets]
        uses = Counter(map(str.lower, names))
        paths = [
            to / (f"{name}.pyr" if uses[name.lower()] == 1 else f"{name}_{docset.id}.pyr")
            for name, docset in zip(names, docsets, strict=True)
        ]
    try:
        if paths and paths != [to]:
            to.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.exists, paths):
            if MODEL_MADE.encode() not in path.read_bytes():
                raise CorpusError(
                    f"{path}: no model made it, so it is kept; give --to another name"
                )
    except OSError as error:
        raise CorpusError(f"{error.filename}: {error.strerror}; give --to another name") from error
    return paths


def write_pyr(database: Database, docset: StoredDocset, path: Path) -> bool:
    """Write a docset's model-made pyramid, and return whether it has one."""
    with database.read() as connection:
        pyramid = load_generated(connection, docset.id)
    if pyramid:
        with atomic_file(path) as stream:
            stream.write(pyr_bytes(pyramid))
    return pyramid is not None
