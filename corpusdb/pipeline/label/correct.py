"""`correct`: checks people's verdicts against the corpus, and records them all or none."""

import getpass
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, func, select, text

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError, did_you_mean
from corpusdb.formats.parsing.values import one_line, storable
from corpusdb.formats.verdict_tables import LABELS, Verdict
from corpusdb.formats.writers.corrections import key_of
from corpusdb.pipeline.docset import corrections
from corpusdb.pipeline.docset.corrections import Pairs
from corpusdb.pipeline.docset.selection import Docsets, StoredDocset, first_few
from corpusdb.pipeline.engine.results import Rows
from corpusdb.records import Correction, Span
from corpusdb.text.words import letters_of

COLUMNS = (
    *("docset", "document", "position", "scu_uid", "label", "status", "annotator", "made_at"),
    *("note", "text", "scu_label", "dataset"),
)
_LONGEST_NOTE, _LONGEST_NAME = 10_000, 300


def annotator_name(given: str | None) -> str:
    """Return the name that a person's work is stored under: the one given, or the login's."""
    try:
        name = one_line(given or "") or getpass.getuser()
    except (KeyError, OSError) as error:
        raise CorpusError("there is no login name to store; give --annotator NAME") from error
    if len(name) > _LONGEST_NAME:
        raise CorpusError(f"an annotator's name has over {_LONGEST_NAME} characters; shorten it")
    return name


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
    return Rows(COLUMNS, kept, corrections.lost_corrections(connection))


def correct(
    connection: Connection,
    given: Sequence[Verdict | Correction],
    datasets: Collection[str],
    annotator: str | None,
    warnings: list[str],
) -> Rows:
    """Record the verdicts that change anything, and return their rows."""
    before = connection.scalar(select(func.max(db.correction.c.id))) or 0
    corrections.restore_corrections(connection, [v for v in given if isinstance(v, Correction)], "")
    corrections.settle_corrections(connection)
    docsets, by_docset = Docsets(connection, datasets), defaultdict(list)
    for verdict in (each for each in given if isinstance(each, Verdict)):
        if verdict.exported:
            _relabel(connection, verdict.exported, verdict, annotator)
        else:
            by_docset[docsets.find(verdict[1:3], verdict.place)].append(verdict)
    for docset, verdicts in by_docset.items():
        record(connection, docset, verdicts, annotator)
    new = connection.execute(
        select(db.correction).where(db.correction.c.id > before).order_by("id")
    )
    rows: list[Row] = [dict(row) for row in new.mappings()]
    if not rows:
        warnings.append("no verdict is new, so nothing was recorded")
    return Rows(COLUMNS, rows, warnings + corrections.lost_corrections(connection))


def record(
    connection: Connection, docset: StoredDocset, verdicts: Sequence[Verdict], annotator: str | None
) -> None:
    """Store and place a docset's verdicts, but for those that say what stands already."""
    pairs, said = Pairs(connection, docset.id), dict[tuple[int, int], Verdict]()
    query = select(db.correction, *db.verdict.c["sentence_id", "scu_uid"]).join(db.verdict)
    rows = connection.execute(query.where(db.verdict.c.docset_id == docset.id))
    current, new = {tuple(row[-2:]): row for row in rows}, []
    for verdict, made_at in zip(verdicts, _times(connection), strict=False):
        found = _checked(pairs, docset, verdict, annotator, made_at)
        pair = pairs.sentences[found.document][found.position].id, found.scu_uid
        if (first := said.setdefault(pair, verdict)).label != verdict.label:
            raise CorpusError(f"{verdict.place}: contradicts {first.place}; keep one of them")
        if not (old := current.get(pair)) and found.label == "withdrawn":
            raise CorpusError(
                f"{verdict.place}: there is no verdict to withdraw; `corpusdb correct` lists them"
            )
        fields = ("label", "annotator", "note", "span_start", "span_end")
        if first is verdict and any(getattr(old, n, None) != getattr(found, n) for n in fields):
            new.append(found)
    corrections.add_corrections(connection, new)
    corrections.place_corrections(connection, docset.id)


def _times(connection: Connection) -> Iterator[str]:
    """Yield times from now, each later than any stored, since the latest verdict counts."""
    time, last = datetime.now(UTC), connection.scalar(select(func.max(db.correction.c.made_at)))
    time = max(time, datetime.fromisoformat(last)) if last else time
    while time := time + timedelta(microseconds=1):
        yield time.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def _relabel(connection: Connection, old: Correction, verdict: Verdict, who: str | None) -> None:
    """Record another label for an exported verdict, whether or not its sentence is still there."""
    row = db.correction.c
    later = select(row.label).filter_by(docset=old.docset, anchor=old.anchor)
    if connection.scalar(later.order_by(row.made_at.desc()).limit(1)) != verdict.label:
        new = old._replace(label=verdict.label, annotator=annotator_name(who), note=verdict.note)
        new = new._replace(made_at=next(_times(connection)))
        corrections.add_corrections(connection, [new._replace(key=key_of(new))])
        corrections.settle_corrections(connection)


def _checked(
    pairs: Pairs, docset: StoredDocset, verdict: Verdict, annotator: str | None, made_at: str
) -> Correction:
    def refusal(message: str) -> CorpusError:
        return CorpusError(f"{verdict.place}: {message}")

    position, uid = verdict.position, verdict.scu_uid
    alike = [name for name in pairs.sentences if name.lower() == verdict.document.lower()]
    document = alike[0] if len(alike) == 1 else verdict.document
    if not (sentences := pairs.sentences.get(document)):
        hint = did_you_mean(document, pairs.sentences) or f"it has {first_few([*pairs.sentences])}"
        raise refusal(f"{docset.docset} has no document {document!r}; {hint}")
    if not 0 <= position < len(sentences):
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
    span = find_words(verdict.words, sentence) if verdict.words and label == "positive" else None
    if verdict.words and label == "positive" and not span:
        raise refusal(
            f"the sentence does not have the words {verdict.words!r:.60}; copy them from it"
        )
    anchor = str(pairs.document(document).anchor(position, span, scu_label))
    place = docset.dataset, docset.docset, document, position, uid
    who, texts = annotator_name(verdict.annotator or annotator), (note or None, sentence, scu_label)
    found = Correction("", *place, label, who, made_at, anchor, *texts, *(span or (None, None)))
    return found._replace(key=key_of(found))


def find_words(words: str, whole: str, start: int = 0) -> Span | None:
    """Return where a text has some words, in any case and spacing: from `start` if it can."""
    pattern = r"\s*".join(map(re.escape, words.split()))
    # "he" is not meant to be the end of "The".
    searches = (re.compile(each, re.I).search for each in (rf"(?<!\w){pattern}(?!\w)", pattern))
    found = (search(whole, at) for search in searches for at in (start, 0))
    return next((each.span() for each in found if each and each[0]), None)
