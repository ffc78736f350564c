"""Runs `correct`, which checks people's verdicts and then records all of them or none."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, func, select, text

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError, did_you_mean
from corpusdb.formats.parsing.values import storable
from corpusdb.formats.verdict_tables import LABELS, Verdict
from corpusdb.formats.writers.corrections import key_of
from corpusdb.pipeline.docset.corrections import (
    Pair,
    Pairs,
    add_corrections,
    restore_corrections,
    settle_corrections,
)
from corpusdb.pipeline.docset.selection import Docsets, StoredDocset, first_few
from corpusdb.pipeline.docset.study_log import Annotators, times
from corpusdb.pipeline.docset.work_warnings import lost_work
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.label.edited_exports import EditedExport
from corpusdb.records import Correction, Span
from corpusdb.study.verdicts import Standing
from corpusdb.text.words import letters_of

COLUMNS = (
    *("docset", "document", "position", "scu_uid", "label", "status", "annotator", "made_at"),
    *("note", "text", "scu_label", "dataset", "is_adjudication"),
)
_LONGEST_NOTE = 10_000
_SAID = ("label", "note", "span_start", "span_end")


def single_verdict(
    place: str,
    pair: tuple[Any, Any, Any, Any],
    label: str | None,
    withdraw: bool,
    note: str | None,
    words: str | None,
    has_files: bool,
) -> Verdict | None:
    """Return the verdict that a command's options give, if they give one.

    `pair` is a docset, a document, a position and an SCU's uid. `place` is for messages.
    """
    values = *pair, "withdrawn" if withdraw else label
    is_one = any(each is not None for each in (*values[1:], words, note))
    if (label and withdraw) or (has_files and (is_one or pair[0])):
        raise CorpusError("give a file, or one verdict with either --label or --withdraw")
    flags = "--docset", "--document", "--position", "--scu", "--label"
    if is_one and (absent := [f for f, value in zip(flags, values, strict=True) if value is None]):
        raise CorpusError(f"a verdict needs {' and '.join(absent)} too; add that")
    return Verdict(place, None, *pair, str(values[-1]), None, note, words) if is_one else None


def history(connection: Connection, docsets: Collection[str], datasets: Collection[str]) -> Rows:
    """Return the verdicts of some docsets, or of all, the oldest first."""
    rows = connection.execute(text("SELECT * FROM correction_history ORDER BY made_at")).mappings()
    kept = (dict(row) for row in rows if not docsets or row["docset"] in docsets)
    kept = (row for row in kept if not datasets or row["dataset"] in datasets)
    return Rows(COLUMNS, kept, lost_work(connection))


def correct(
    connection: Connection,
    given: Sequence[Verdict | Correction],
    datasets: Collection[str],
    annotator: str | None,
    adjudicates: bool,
    warnings: list[str],
) -> Rows:
    """Record the verdicts that change anything, and return their rows."""
    before = connection.scalar(select(func.max(db.correction.c.id))) or 0
    restore_corrections(connection, [each for each in given if isinstance(each, Correction)], "")
    settle_corrections(connection)
    docsets, names = Docsets(connection, datasets), Annotators(connection)
    edited, by_docset = EditedExport(connection, docsets), defaultdict(list)
    unanswered = 0
    for each in given:
        if isinstance(each, Correction):
            undo_verdicts(connection, edited.put_back(each, lambda: names.named(annotator)))
            continue
        verdict = each._replace(
            annotator=names.named(each.annotator or annotator), is_adjudication=adjudicates
        )
        if verdict.exported:
            _relabel(connection, verdict.exported, verdict)
        elif not verdict.written or edited.is_changed(verdict, verdict.written):
            by_docset[docsets.find(verdict[1:3], verdict.place)].append(verdict)
        else:
            undo_verdicts(connection, edited.taken_back(verdict, verdict.written))
            unanswered += verdict.written.has_verdicts and not edited.has_judged(verdict)
    if unanswered:
        warnings.append(
            f"{unanswered:,} unchanged rows have only other people's verdicts, and are not recorded"
            " as your agreement; for that, answer in a new column and give --column label=NAME"
        )
    for docset, verdicts in by_docset.items():
        standings = record(connection, docset, verdicts)
        said = {(v.document.lower(), v.position, v.scu_uid) for v in verdicts}
        ties = (p for p, now in standings.items() if not now.decisive)
        if count := sum((pair.document.lower(), *pair[1:]) in said for pair in ties):
            warnings.append(
                f"in {docset.docset}, people are evenly split on {count:,} of these pairs, which"
                " stay unjudged; settle them with --adjudicate"
            )
    new = select(db.correction).where(db.correction.c.id > before).order_by("id")
    if not (rows := [dict(row) for row in connection.execute(new).mappings()]):
        warnings.append("no verdict is new, so nothing was recorded")
    return Rows(COLUMNS, rows, warnings + lost_work(connection))


def record(
    connection: Connection,
    docset: StoredDocset,
    verdicts: Sequence[Verdict],
    check: Callable[[str | None], None] | None = None,
) -> dict[Pair, Standing]:
    """Store the verdicts that differ from their authors' last. Each must name its annotator.

    Return what people now say of the pairs in their documents. `check` is given the label that each
    author's last verdict has, and may refuse.
    """
    members = select(db.docset_document.c.name).filter_by(docset_id=docset.id)
    known = sorted(connection.scalars(members))
    verdicts = [each._replace(document=_document(known, docset, each)) for each in verdicts]
    pairs = Pairs(connection, docset, {each.document for each in verdicts})
    standings, said, new = pairs.standings(), dict[object, Verdict](), []
    for verdict, made_at in zip(verdicts, times(connection), strict=False):
        found = _checked(pairs, docset, verdict, made_at)
        pair = Pair(found.document, found.position, found.scu_uid)
        if (first := said.setdefault((pair, found.annotator), verdict)).label != verdict.label:
            raise CorpusError(f"{verdict.place}: contradicts {first.place}; keep one of them")
        standing = standings.get(pair, Standing())
        old = (standing.rulings if found.is_adjudication else standing.own).get(found.annotator)
        if check:
            check(old.verdict.label if old else None)
        if not old and found.label == "withdrawn":
            what = "adjudication" if found.is_adjudication else "verdict"
            raise CorpusError(
                f"{verdict.place}: {found.annotator} has no {what} to withdraw, and nobody"
                " withdraws another's; `corpusdb correct` lists them"
            )
        is_same = old and all(getattr(old.verdict, n) == getattr(found, n) for n in _SAID)
        is_overruled = found.is_adjudication and old != standing.decisive
        if first is verdict and (is_overruled or not is_same):
            new.append(found)
    add_corrections(connection, new)
    return pairs.place()


def undo_verdicts(connection: Connection, verdicts: Iterable[Correction]) -> None:
    """Record that their authors take back some verdicts, as if they had never been given."""
    for old in verdicts:
        undoing = {"label": "withdrawn", "undoes": old.key, "note": None, "origin": None}
        _add_like(connection, old, **undoing, is_adjudication=bool(old.is_adjudication))


def _relabel(connection: Connection, old: Correction, verdict: Verdict) -> None:
    """Record another label for an exported verdict, whether or not its sentence is still there."""
    own = select(db.correction.c.label).filter_by(origin=old.key, annotator=verdict.annotator)
    own = own.where(db.correction.c.status != "undone").order_by(db.correction.c.made_at.desc())
    if connection.scalar(own.limit(1)) == verdict.label:
        return
    if verdict.label == "withdrawn" and verdict.annotator != old.annotator:
        raise CorpusError(
            f"{verdict.place}: is the verdict of {old.annotator}, and nobody withdraws another's;"
            " give a label of your own, or --adjudicate"
        )
    settles = verdict.is_adjudication or (
        old.is_adjudication and verdict.annotator == old.annotator
    )
    said = {"label": verdict.label, "annotator": verdict.annotator, "note": verdict.note}
    _add_like(connection, old, **said, is_adjudication=bool(settles), undoes=None, origin=old.key)


def _add_like(connection: Connection, old: Correction, **changes: Any) -> None:
    new = old._replace(made_at=next(times(connection)), **changes)
    add_corrections(connection, [new._replace(key=key_of(new))])
    settle_corrections(connection)


def _document(known: Sequence[str], docset: StoredDocset, verdict: Verdict) -> str:
    """Return the stored name of a verdict's document, which may be in another letter case."""
    name = verdict.document
    alike = [name] if name in known else [each for each in known if each.lower() == name.lower()]
    if len(alike) != 1:
        hint = did_you_mean(name, known) or f"it has {first_few(known)}"
        raise CorpusError(f"{verdict.place}: {docset.docset} has no document {name!r}; {hint}")
    return alike[0]


def _checked(pairs: Pairs, docset: StoredDocset, verdict: Verdict, made_at: str) -> Correction:
    def refusal(message: str) -> CorpusError:
        return CorpusError(f"{verdict.place}: {message}")

    document, position, uid = verdict.document, verdict.position, verdict.scu_uid
    if not 0 <= position < len(sentences := pairs.sentences(document)):
        raise refusal(f"{document} has no position {position}; give 0 to {len(sentences) - 1}")
    if uid not in pairs.scus:
        raise refusal(f"{docset.docset} has no SCU {uid}; `corpusdb query pyramid` lists the uids")
    if not (label := LABELS.get(verdict.label.lower())):
        raise refusal(f"the label is {verdict.label!r}; make it positive or negative")
    sentence, scu_label = sentences[position].text, pairs.scus[uid].label
    for what, seen, now in (
        ("sentence", verdict.text, sentence),
        ("SCU", verdict.scu_label, scu_label),
    ):
        if seen and letters_of(seen) != letters_of(now):
            raise refusal(f"that {what} now reads {now!r:.80}; check the row against the corpus")
    if len(note := storable(verdict.note or "").strip()) > _LONGEST_NOTE:
        raise refusal(f"its note has over {_LONGEST_NOTE:,} characters; shorten it")
    words, span = verdict.words if label == "positive" else None, None
    if words and not (span := find_words(words, sentence, verdict.start)):
        raise refusal(f"the sentence does not have the words {words!r:.60}; copy them from it")
    anchor = str(pairs.document(document).anchor(position, span, scu_label))
    place = docset.dataset, docset.docset, document, position, uid
    said = label, str(verdict.annotator), made_at, anchor, note or None, sentence, scu_label
    kind = verdict.is_adjudication, None, verdict.written and verdict.written.origin
    found = Correction._make(("", *place, *said, *(span or (None, None)), *kind))
    return found._replace(key=key_of(found))


def find_words(words: str, whole: str, start: int = 0) -> Span | None:
    """Return where a text has some words, in any case and spacing: at `start` if it can."""
    pattern = r"\s*".join(map(re.escape, words.split()))
    # "he" is not meant to be the end of "The".
    apart, anywhere = (re.compile(each, re.I) for each in (rf"(?<!\w){pattern}(?!\w)", pattern))
    found = start and anywhere.match(whole, start), apart.search(whole), anywhere.search(whole)
    return next((each.span() for each in found if each and each[0]), None)
