"""Holds one person's annotation of a peer, and updates it when the pyramid changes."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from corpusdb.records import Annotation, Contributor, Part, Pyramid
from corpusdb.study.entries import Entry


class Version(NamedTuple):
    """A pyramid that people work on, and the checksum that its row has."""

    pyramid: Pyramid
    checksum: str
    is_editable: bool
    is_edited: bool


class Mark(NamedTuple):
    """An SCU and the words of a peer that may express it. Without a verdict, it is a suggestion."""

    uid: int
    label: str
    start: int = 0
    end: int = 0
    probability: float | None = None
    """The judge's probability, if the judge suggested the mark."""
    verdict: str | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    """One person's marks on a peer. `strays` are answers for SCUs that the pyramid now lacks."""

    peer: str
    annotator: str
    text: str
    version: Version | None
    marks: tuple[Mark, ...] = ()
    strays: tuple[Mark, ...] = ()
    was_finished: bool = False

    @property
    def is_finished(self) -> bool:
        """Whether the draft counts as an annotation, which says that the peer has no other SCU."""
        return self.was_finished and all(mark.verdict for mark in self.marks)

    def annotation(self, pyramid: Pyramid) -> Annotation:
        """Return the draft's confirmed SCUs as an annotation."""
        contributors = []
        for mark in (each for each in self.marks if each.verdict == "positive"):
            words, span = self.text[mark.start : mark.end], (mark.start, mark.end)
            part = Part(words, *span, *span, True)
            contributors.append(Contributor(mark.uid, words, None, (part,)))
        return Annotation(pyramid, self.text, tuple(contributors))

    def marked(self, mark: Mark) -> "Draft":
        """Return the draft with a mark added, in place of any mark for the same SCU."""
        marks = {each.uid: each for each in self.marks} | {mark.uid: mark}
        return replace(self, marks=tuple(marks.values()))

    def on(self, version: Version) -> "Draft":
        """Return the draft moved to a version of the pyramid, with its SCUs matched by label.

        Another version may have SCUs that the annotator never saw, so the draft must then be
        finished again.
        """
        labels = {scu.uid: scu.label for scu in version.pyramid.scus}
        counts, uids = Counter(labels.values()), {label: uid for uid, label in labels.items()}
        marks, strays = dict[int, Mark](), []
        for mark in (*self.marks, *self.strays):
            uid = uids[mark.label] if mark.label and counts[mark.label] == 1 else mark.uid
            if labels.get(uid) == mark.label:
                marks.setdefault(uid, mark._replace(uid=uid))
            elif mark.verdict:
                strays.append(mark)
        is_same = self.version is not None and self.version.checksum == version.checksum
        kept = tuple(marks.values()), tuple(strays), self.was_finished and is_same
        return Draft(self.peer, self.annotator, self.text, version, *kept)

    def after(self, edit: Entry, version: Version) -> "Draft":
        """Return the draft updated for an edit, which turned its pyramid into `version`."""
        marks, uid = {mark.uid: mark for mark in self.marks}, edit.content["scu"][0]
        if edit.action == "reword" and uid in marks:
            marks[uid] = marks[uid]._replace(label=edit.content["label"])
        elif edit.action == "merge" and (other := marks.pop(edit.content["other"][0], None)):
            # A rejection of the absorbed SCU says nothing of the other.
            rivals = [marks[uid]] if uid in marks else []
            if best := max(
                rivals + [other] * (other.verdict != "negative"), key=_rank, default=None
            ):
                marks[uid] = best._replace(uid=uid, label=edit.content["scu"][1])
        elif edit.action in ("split", "delete"):
            whole = marks.pop(uid, Mark(uid, ""))
            # A peer may have one half whether or not it had the whole, so each is asked anew.
            for half, label, _ in edit.content.get("halves", ()):
                marks[half] = Mark(half, label, whole.start, whole.end)
        return replace(self, version=version, marks=tuple(marks.values()))


def _rank(mark: Mark) -> int:
    return (None, "negative", "positive").index(mark.verdict)
