"""Checks and logs one person's steps in annotating a peer. Only their answers become labels."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import one_line
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.metrics.metric import Metric
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.languages import readable
from corpusdb.pipeline.docset.metric_input import load_metric_input
from corpusdb.pipeline.docset.pyramids import load_pyramid, shown_pyramid
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.label.correct import find_words
from corpusdb.pipeline.review.workbench import ConflictError, Workbench
from corpusdb.study.drafts import Draft, Mark
from corpusdb.study.replay import Study
from corpusdb.text.words import squeeze


def peers_of(connection: Connection, docset: StoredDocset, study: Study) -> dict[str, str]:
    """Return the text of each peer that can be annotated, by name: stored, or typed by anybody."""
    query = select(*db.summary.c["author", "text"]).filter_by(docset_id=docset.id, role="peer")
    typed = {draft.peer: draft.text for draft in study.drafts.values()}
    return typed | {row.author: row.text for row in connection.execute(query.order_by("id"))}


def typed_peer(peer: str, text: str, known: dict[str, str]) -> tuple[str, str]:
    """Return the name and text of a peer that was typed in, unless another has that name."""
    if not (peer := one_line(peer)) or not (text := make_summary(peer, text).text):
        raise CorpusError("a peer needs a name and a text; fill in both")
    limits.check_name(peer)
    if squeeze(known.get(peer, text)) != squeeze(text):
        raise CorpusError(f"another summary is named {peer}; give this one a name of its own")
    return peer, known.get(peer, text)


def proposer(
    connection: Connection, docset: StoredDocset, metric: Metric
) -> Callable[[str], list[Mark]]:
    """Return a function that has the judge propose a peer's SCUs. It needs no connection."""
    readable(connection, [docset], "the judge", metric.languages, None, "add each SCU yourself")
    gold = load_gold_standard(connection, docset.id, metric.reads_precedents)
    given, shown = (
        load_metric_input(connection, docset, gold, metric),
        shown_pyramid(connection, docset.id),
    )
    labels = {
        scu.uid: scu.label for scu in (load_pyramid(connection, shown.id).scus if shown else ())
    }

    def propose(text: str) -> list[Mark]:
        matches = sorted(metric.scorer(given)([text])[0].matches, key=lambda match: match[2:])
        return [
            Mark(uid, labels[uid], low, high, p) for uid, p, low, high in matches if uid in labels
        ]

    return propose if labels else lambda _: []


def begin(bench: Workbench, peer: str, text: str, proposals: Sequence[Mark]) -> None:
    """Start the annotator's own annotation of a peer."""
    own = select(db.annotation.c.id).filter_by(docset_id=bench.docset.id, peer=peer)
    is_stored = bench.connection.scalar(own.filter_by(annotator=bench.annotator))
    if is_stored or (peer, bench.annotator) in bench.study.drafts:
        raise CorpusError("you have an annotation of that peer already; open it, or choose another")
    if peers_of(bench.connection, bench.docset, bench.study).get(peer, text) != text:
        raise ConflictError("That peer")
    bench.log("begin", peer=peer, text=text, marks=proposals)


def mark(bench: Workbench, peer: str, said: Mark, words: str | None) -> None:
    """Confirm or reject an SCU. `said.start` is where any `words` were selected."""
    draft, version = _own(bench, peer), bench.version
    if {scu.uid: scu.label for scu in version.pyramid.scus}.get(said.uid) != said.label:
        raise ConflictError("The pyramid")
    old = next((each for each in draft.marks if each.uid == said.uid), Mark(said.uid, said.label))
    span = find_words(words, draft.text, said.start) if words else (old.start, old.end)
    if not span or (said.verdict == "positive" and not span[1]):
        raise CorpusError("the peer does not have those words; select or copy them from it")
    new = old._replace(start=span[0], end=span[1], verdict=said.verdict)
    if new != old:
        was_stored = bench.study.drafts[peer, bench.annotator].was_finished
        bench.log("mark", is_stored=was_stored, peer=peer, mark=new)


def finish(bench: Workbench, peer: str, version: str) -> None:
    """Make a draft an annotation, which says that the peer has no SCU but the confirmed ones."""
    draft = _own(bench, peer)
    if version != bench.version.checksum:
        raise ConflictError("The pyramid")
    if count := sum(not each.verdict for each in draft.marks):
        raise CorpusError(
            f"{count:,} of its SCUs still wait for your answer; accept or reject each"
        )
    if not draft.is_finished:
        bench.log("finish", peer=peer)


def discard(bench: Workbench, peer: str) -> None:
    """Take the annotator's own annotation of a peer out of use."""
    _own(bench, peer)
    bench.log("discard", peer=peer)


def _own(bench: Workbench, peer: str) -> Draft:
    if not (draft := bench.study.drafts.get((peer, bench.annotator))):
        raise ConflictError("Your annotation")
    return draft.on(bench.version)
