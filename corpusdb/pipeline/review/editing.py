"""Checks and logs an edit of a pyramid that a model made."""

from collections.abc import Sequence

from sqlalchemy import select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import one_line
from corpusdb.pipeline.docset.study_log import of_docset
from corpusdb.pipeline.review.workbench import ConflictError, Workbench
from corpusdb.study.entries import EDITS, EditedSCU
from corpusdb.text.words import squeeze

_LONGEST_LABEL = 2_000


class Edit:
    """A change to one SCU, of the version of the pyramid that the annotator saw."""

    def __init__(self, bench: Workbench, version: str, uid: int) -> None:
        if not bench.version.is_editable:
            raise CorpusError("people made this pyramid; edit its file, and build that again")
        self._bench, self._scus = bench, {scu.uid: scu for scu in bench.version.pyramid.scus}
        if version != bench.version.checksum:
            raise ConflictError("The pyramid")
        self._scu = self._named(uid)

    def reword(self, label: str) -> None:
        """Give the SCU a new wording. Giving it the wording that it has confirms it."""
        self._bench.log("reword", scu=self._scu, label=_label(label))

    def merge(self, other: int) -> None:
        """Merge the SCU with the uid `other` into this one."""
        if other == self._scu.uid:
            raise CorpusError("an SCU cannot be merged with itself; choose another")
        self._bench.log("merge", scu=self._scu, other=self._named(other))

    def split(self, labels: Sequence[str], contributors: Sequence[Sequence[int]]) -> None:
        """Replace the SCU with two, each with a wording and some of the contributors."""
        bench, own = self._bench, range(self._scus[self._scu.uid].weight)
        kept = [[number for number in own if number in chosen] for chosen in contributors]
        if len(labels) != 2 or len(kept) != 2 or not all(kept):
            raise CorpusError("each of the two halves needs a label and a contributor; tick one")
        limits.check_pyramid(bench.version.pyramid.text, len(self._scus) + 1)
        # Each half says less than the whole did, so neither has a uid that anybody has judged.
        judged = select(db.correction.c.scu_uid).where(of_docset(db.correction, bench.docset))
        edited = (each.content for each in bench.study.entries if each.action in EDITS)
        gone = (edit.get("other", edit["scu"])[0] for edit in edited)
        first = max([*self._scus, *gone, *bench.connection.scalars(judged)]) + 1
        halves = list(zip((first, first + 1), map(_label, labels), kept, strict=True))
        bench.log("split", scu=self._scu, halves=halves)

    def delete(self) -> None:
        """Delete the SCU from the pyramid."""
        if len(self._scus) == 1:
            raise CorpusError("a pyramid needs an SCU; reword this one instead")
        self._bench.log("delete", scu=self._scu)

    def _named(self, uid: int) -> EditedSCU:
        if uid not in self._scus:
            raise ConflictError("The pyramid")
        labels = [squeeze(scu.label) for scu in self._scus.values()]
        return EditedSCU(uid, label := self._scus[uid].label, labels.count(squeeze(label)) == 1)


def _label(given: str) -> str:
    if not 0 < len(label := one_line(given)) <= _LONGEST_LABEL:
        raise CorpusError(
            f"an SCU's label needs 1 to {_LONGEST_LABEL:,} characters; say what it means"
        )
    return label
