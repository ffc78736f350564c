"""Logs one annotator's changes to a docset, within a transaction."""

from dataclasses import astuple
from functools import cached_property

from sqlalchemy import Connection

from corpusdb.checksums import checksum
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.pyramids import load_pyramid, shown_pyramid
from corpusdb.pipeline.docset.reconcile import reconcile
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.stranded_work import texts_of
from corpusdb.pipeline.docset.study_log import add_entry, load_study
from corpusdb.study.drafts import Version
from corpusdb.study.entries import TAKE_UP
from corpusdb.study.replay import Study


class ConflictError(CorpusError):
    """Something has changed since the page was drawn, so the change is not saved."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was changed elsewhere. It is shown as it is now; try again")


def shown_version(connection: Connection, docset: StoredDocset, study: Study) -> Version | None:
    """Return the pyramid that a docset's peers are now annotated against, if it has one."""
    if not (row := shown_pyramid(connection, docset.id)):
        return None
    if study.version and study.version.checksum == row.checksum:
        return study.version
    pyramid = load_pyramid(connection, row.id)
    # A generated one's row may be replaced, so people work on a copy.
    key = checksum(pyramid) if row.checksum.startswith("generated:") else row.checksum
    return Version(pyramid, key, row.model is not None, False)


class Workbench:
    """The docset's study as it stood when the transaction began, and a way to add to it."""

    def __init__(self, connection: Connection, docset: StoredDocset, annotator: str) -> None:
        self.connection, self.docset, self.annotator = connection, docset, annotator
        self.study = load_study(connection, docset)

    @cached_property
    def version(self) -> Version:
        """The pyramid that is shown."""
        if not (version := shown_version(self.connection, self.docset, self.study)):
            raise needs.no_pyramid(self.docset.docset)
        return version

    def log(self, action: str, is_stored: bool = True, **content: object) -> None:
        """Add an entry to the log. If `is_stored`, also update the pyramid and annotations."""
        place, version = (self.connection, self.docset, self.annotator), self.version
        if not self.study.version or self.study.version.checksum != version.checksum:
            pyramid = {"pyramid": astuple(version.pyramid), "checksum": version.checksum}
            texts, is_stored = texts_of(self.connection, self.docset.id), True
            add_entry(
                *place,
                TAKE_UP,
                pyramid | {"editable": version.is_editable, "edited": False, "texts": texts},
            )
        add_entry(*place, action, content)
        if is_stored:
            reconcile(self.connection, self.docset.id)
