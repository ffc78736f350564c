"""Exports pyramids and annotations as DUCView's files, named so that `build` reads them back."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.stated_names import StatedNames
from corpusdb.formats.writers.dataset_card import card_json
from corpusdb.formats.writers.pyr import pan_bytes, pyr_bytes, with_headers
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.pyramids import load_contributors, load_pyramid, shown_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.docset.study_log import load_study
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.export.card import make_card
from corpusdb.pipeline.export.destination import checksums_by_card
from corpusdb.pipeline.export.settings import Settings
from corpusdb.records import Annotation, Pyramid

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]|\A\.|[. ]\Z')


def export_ducview(
    database: Database,
    outputs: Outputs,
    what: str,
    to: Path,
    settings: Settings,
    warnings: list[str],
) -> tuple[dict[str, Any], Path]:
    """Write one file, or a folder of them. Return the data card and its path."""
    is_file = to.suffix.lower() in (".pan", ".pyr") and not to.is_dir()
    with database.read() as connection:
        need = needs.ANNOTATIONS if what == "pan" else needs.PYRAMID
        chosen = needs.require_docsets(connection, settings.docset, settings.dataset, need)
        uses, files = Counter(docset.docset.lower() for docset in chosen), dict[Path, bytes]()
        for docset in chosen:
            folder = to / _safe(docset.dataset) if uses[docset.docset.lower()] > 1 else to
            for name, data in _files(connection, docset, what == "pan", warnings):
                # Two annotations of one peer may have one name.
                copies = (folder / (f"copy-{n}" * (n > 1)) / name for n in range(1, len(files) + 2))
                files[next(path for path in copies if path not in files)] = data
        wanted = [data for path, data in files.items() if path.suffix == f".{what}"]
        if is_file and (len(wanted) > 1 or to.suffix.lower() != f".{what}"):
            raise CorpusError(f"{to}: cannot hold {len(wanted):,} .{what} files; name a folder")
        files = {to: wanted[0]} if is_file else files
        card = make_card(connection, chosen, export=what, counts={"rows": len(wanted)}, settings={})
        card_path = Path(f"{to}.card.json") if is_file else to / f"{what}.card.json"
        if card_path.is_file():
            # The card has no checksums, but a file that would come out the same loses nothing.
            same = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
            outputs.vouch(checksums_by_card(card_path) | same)
        files[card_path] = card_json(card).encode()
        outputs.claim(connection, *files)
        warnings += _unfinished(connection, chosen) if what == "pan" else []
    for path, data in files.items():
        outputs.make_folder(path.parent)
        with outputs.open(path) as stream:
            stream.write(data)
    return card, card_path


def _safe(name: str) -> str:
    return _NOT_IN_NAMES.sub("_", name)


def _files(
    connection: Connection, docset: StoredDocset, with_peers: bool, warnings: list[str]
) -> Iterator[tuple[Path, bytes]]:
    """Yield a docset's .pyr, which names the docset for its .pan files, and then those."""
    limit = connection.scalar(select(db.docset.c.word_limit).filter_by(id=docset.id)) or 100
    prefix = f"{docset.docset}.M.{limit}.A." if names.is_nist_docset(docset.docset) else ""
    is_implied = prefix and names.dataset_of(docset.docset) == docset.dataset
    stated = StatedNames(docset.dataset, docset.docset)

    @cache
    def pyramid(key: int) -> Pyramid:
        return with_headers(load_pyramid(connection, key), prefix)

    if shown := shown_pyramid(connection, docset.id):
        data = pyr_bytes(own := pyramid(shown.id)) + (b"" if is_implied else stated.comment())
        yield Path(f"{_safe(docset.docset)}.pyr"), data
        if not own.references and own.reference_count != max(scu.weight for scu in own.scus):
            warnings.append(f"{docset.docset}: a .pyr cannot say how many references it has")
    query = select(db.annotation).filter_by(docset_id=docset.id).order_by(db.annotation.c.id)
    for row in connection.execute(query).all() if with_peers else ():
        found = load_contributors(connection, db.contributor.c.annotation_id == row.id)
        peer, annotator = _safe(row.peer), _safe(row.annotator or "")
        nist = f"{annotator.replace('.', '_')}.{prefix}{peer}.pan".removeprefix(".")
        named = names.summary_name(nist)
        is_named = prefix and named and named.author == peer
        name = Path(nist) if is_named else Path(annotator, f"{peer}.pan")
        data = pan_bytes(Annotation(pyramid(row.pyramid_id), row.text, tuple(found)))
        if not (
            is_implied and named and (named.author, named.annotator) == (row.peer, row.annotator)
        ):
            data += stated._replace(peer=row.peer, annotator=row.annotator or "").comment()
        yield _safe(docset.docset) / name, data


def _unfinished(connection: Connection, chosen: Sequence[StoredDocset]) -> list[str]:
    logged = set(connection.scalars(select(db.study_entry.c.docset).distinct()))
    left = [
        f"{draft.peer} of {docset.docset} by {draft.annotator}"
        for docset in chosen
        if docset.docset in logged
        for draft in load_study(connection, docset).drafts.values()
        if not draft.is_finished
    ]
    return [f"left out {first_few(left)}; finish them in `corpusdb review`"] if left else []
