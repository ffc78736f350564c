"""Replays a docset's log, to get its current pyramid and each person's annotations."""

from collections.abc import Sequence
from dataclasses import replace

from corpusdb.checksums import checksum
from corpusdb.study.drafts import Draft, Mark, Version
from corpusdb.study.entries import EDITS, KEEP, RELEASE, TAKE_UP, Entry, pyramid_from, standing
from corpusdb.study.pyramid_edits import edited


class Study:
    """The state of people's work on a docset, after all the entries of its log."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        """`entries` are in the order in which they were made."""
        self.entries = standing(entries)
        self.version: Version | None = None
        self.drafts: dict[tuple[str, str], Draft] = {}
        """Each annotation, by its peer and its annotator."""
        self.kept_for: set[str] = set()
        """The checksums of the changed references that the pyramid was kept for."""
        self.heirs: dict[str, int] = {}
        """For the label of each SCU that was merged away, the uid of the SCU that absorbed it."""
        for entry in self.entries:
            self._apply(entry)

    @property
    def is_edited(self) -> bool:
        """Whether people have changed the pyramid."""
        return self.version is not None and self.version.is_edited

    @property
    def held(self) -> Version | None:
        """The pyramid, if anybody's work rests on it, so that no model may replace it."""
        is_used = any(map(self._is_on_it, self.drafts.values()))
        return self.version if self.is_edited or is_used else None

    def _is_on_it(self, draft: Draft) -> bool:
        own, current = draft.version, self.version
        return own is not None and current is not None and own.checksum == current.checksum

    def _apply(self, entry: Entry) -> None:
        said = entry.content
        if entry.action == TAKE_UP:
            pyramid = pyramid_from(said["pyramid"])
            self.version = Version(pyramid, said["checksum"], said["editable"], said["edited"])
        elif entry.action == KEEP:
            self.kept_for.add(said["references"])
        elif entry.action == RELEASE:
            for key, draft in self.drafts.items():
                if self._is_on_it(draft):
                    self.drafts[key] = replace(draft, version=None, was_finished=False)
            self.version, self.kept_for, self.heirs = None, set(), {}
        elif entry.action in EDITS:
            self._edit(entry)
        else:
            self._annotate(entry)

    def _edit(self, edit: Entry) -> None:
        assert self.version, "a pyramid is taken up before it is edited"
        pyramid = edited(self.version.pyramid, edit)
        version = Version(pyramid, checksum(pyramid), True, True)
        for key, draft in self.drafts.items():
            if self._is_on_it(draft) or not draft.is_finished:
                self.drafts[key] = draft.on(self.version).after(edit, version)
        self.version = version
        if edit.action == "merge":
            uid, (absorbed, label, _) = edit.content["scu"][0], edit.content["other"]
            self.heirs = {k: uid if v == absorbed else v for k, v in self.heirs.items()} | {
                label: uid
            }

    def _annotate(self, entry: Entry) -> None:
        said = entry.content
        key = said["peer"], entry.annotator
        if entry.action == "discard":
            del self.drafts[key]
            return
        if entry.action == "begin":
            marks = tuple(Mark(*each) for each in said["marks"])
            self.drafts[key] = Draft(*key, said["text"], self.version, marks)
        draft = self.drafts[key].on(self.version) if self.version else self.drafts[key]
        if entry.action == "mark":
            draft = draft.marked(Mark(*said["mark"]))
        self.drafts[key] = replace(draft, was_finished=True) if entry.action == "finish" else draft
