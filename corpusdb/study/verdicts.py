"""Turns people's verdicts on a pair into its label, and updates them when SCUs are edited."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpusdb.matching.anchors import fingerprint
from corpusdb.records import Anchor, Correction, Span
from corpusdb.study.entries import EDITS, RELEASE, EditedSCU, Entry

GONE = "gone"
"""An anchor has this in place of an SCU's fingerprint once an edit has removed the SCU."""


class Answer(NamedTuple):
    """A verdict, and the span that its marked words have in the sentence now."""

    verdict: Correction
    span: Span | None = None


class Standing:
    """The verdicts in force on one pair: each person's own answer, and any adjudications."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        """`answers` are in the order in which they were given."""
        self.own: dict[str, Answer] = {}
        self.rulings: dict[str, Answer] = {}
        for answer in answers:
            self.add(answer)

    def add(self, answer: Answer) -> None:
        """Add an answer, in place of the same person's earlier one."""
        said = answer.verdict
        answers = self.rulings if said.is_adjudication else self.own
        answers.pop(said.annotator, None)
        if said.label != "withdrawn":
            answers[said.annotator] = answer
        if said.is_adjudication is None:
            # It was given when the latest verdict stood for everybody's, and so it still does.
            self.rulings = {n: r for n, r in self.rulings.items() if r.verdict.is_adjudication}
            if said.label == "withdrawn":
                self.own.clear()
            elif self.is_contested:
                self.rulings[said.annotator] = answer
        elif ruling := self.rulings.get(said.annotator):
            has_lapsed = (
                ruling.verdict.is_adjudication is None and ruling.verdict.label != said.label
            )
            if has_lapsed:
                del self.rulings[said.annotator]

    @property
    def answers(self) -> list[Answer]:
        """All the answers in force, with the adjudications last."""
        return [*self.own.values(), *self.rulings.values()]

    @property
    def is_contested(self) -> bool:
        """Whether people's own answers differ."""
        return len({answer.verdict.label for answer in self.own.values()}) > 1

    @property
    def decisive(self) -> Answer | None:
        """The latest adjudication, or else the majority's latest answer. A tie has none."""
        if self.rulings:
            return self.answers[-1]
        yes, no = (
            [answer for answer in self.own.values() if answer.verdict.label == label]
            for label in ("positive", "negative")
        )
        return None if len(yes) == len(no) else max(yes, no, key=len)[-1]


def followed(verdicts: Sequence[Correction], entries: Sequence[Entry]) -> list[Correction]:
    """Return each verdict with the uid and anchor that the later edits of its SCU give it.

    `verdicts` are in the order in which they were given, and none of `entries` is undone.
    """
    now = list(verdicts)
    start = max((n for n, entry in enumerate(entries) if entry.action == RELEASE), default=0)
    for edit in (entry for entry in entries[start:] if entry.action in EDITS):
        scu = EditedSCU(*edit.content["scu"])
        own, changes = _given_on(now, scu, edit.made_at), dict[int, str]()
        if edit.action == "merge":
            absorbed = _given_on(now, EditedSCU(*edit.content["other"]), edit.made_at)
            changes = dict.fromkeys(absorbed, fingerprint(scu.label))
            changes |= dict.fromkeys(_lost_in_merge(now, own, absorbed), GONE)
        else:
            label = fingerprint(edit.content["label"]) if edit.action == "reword" else GONE
            changes = dict.fromkeys(own, label)
        for n, label in changes.items():
            anchor = Anchor.parse(now[n].anchor)._replace(scu=label)
            now[n] = now[n]._replace(scu_uid=scu.uid, anchor=str(anchor))
    return now


def sentence_of(verdict: Correction) -> tuple[str, str, int]:
    """Return a key for the sentence of a verdict, which works even if the sentence is gone."""
    anchor = Anchor.parse(verdict.anchor)
    return verdict.document, anchor.sentence, anchor.copy


def _given_on(verdicts: Sequence[Correction], scu: EditedSCU, before: str) -> list[int]:
    end = f"_{fingerprint(scu.label)}"
    return [
        n
        for n, each in enumerate(verdicts)
        if each.anchor.endswith(end) and each.made_at < before
        if scu.is_sole or each.scu_uid == scu.uid
    ]


def _lost_in_merge(
    verdicts: Sequence[Correction], own: list[int], absorbed: list[int]
) -> Iterator[int]:
    """Yield the verdicts that do not count for a merged SCU.

    If anybody confirmed a sentence for the absorbed SCU, all answers on that pair follow, so that
    its majority does too. Of one person's answers on the two SCUs, a confirmation counts.
    """
    sides: defaultdict[object, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, numbers in enumerate((own, absorbed)):
        for n in numbers:
            sides[sentence_of(verdicts[n])][side].append(n)
    rank = ("withdrawn", "negative", "positive").index
    for kept, moving in sides.values():
        answers = Standing(Answer(verdicts[n]) for n in moving).answers
        if all(answer.verdict.label != "positive" for answer in answers):
            yield from moving
            continue
        for author in {_author(verdicts[n]) for n in moving}:
            one, other = (
                [n for n in own if _author(verdicts[n]) == author] for own in (kept, moving)
            )
            if one and (gap := rank(verdicts[one[-1]].label) - rank(verdicts[other[-1]].label)):
                yield from other if gap > 0 else one


def _author(verdict: Correction) -> tuple[str, bool]:
    return verdict.annotator, bool(verdict.is_adjudication)
