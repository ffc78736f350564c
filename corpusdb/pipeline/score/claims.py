"""Traces stored summaries, and stores each one's claims with their sources."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch, chunks
from corpusdb.errors import CorpusError
from corpusdb.labelling.tracer import Tracer, mean_support
from corpusdb.matching.records import Sentence
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.languages import language_of
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.pipeline.docset.staleness import DOCUMENTS_ONLY
from corpusdb.pipeline.engine.runs import CachedRun
from corpusdb.pipeline.engine.steps import Step
from corpusdb.pipeline.score.stored_scores import Entry
from corpusdb.records import Scored, TracedClaim

Entries = Callable[[Connection, StoredDocset], Sequence[Entry]]
"""A function that returns the summaries to trace in a docset. Any that is not stored is skipped."""


class _Loaded(NamedTuple):
    tracer: Tracer
    sentences: list[Sentence]
    entries: list[Entry]


class ClaimStep(Step[_Loaded, list[list[TracedClaim]]]):
    """Fills the views `summary_claim` and `claim_source`. A new trace replaces the last one."""

    title = "Tracing summaries"
    needs = (needs.BODY_SENTENCES,)
    run: CachedRun

    def __init__(self, tracer: Tracer, entries: Entries) -> None:
        self._tracer, self._entries, self.server = tracer, entries, tracer.judge.spec.server
        self.run = CachedRun("trace", tracer.settings, tracer.judge.spec)

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded | None:
        ours = select(db.traced_summary.c.summary_id).filter_by(**self._key(connection, docset))
        done = {None, *connection.scalars(ours)}
        new = [each for each in self._entries(connection, docset) if each.summary_id not in done]
        if not new:
            return None
        tracer = self._tracer.in_language(language_of(connection, docset.id))
        return _Loaded(tracer, load_sentences(connection, docset.id), new)

    @staticmethod
    def compute(loaded: _Loaded) -> list[list[TracedClaim]]:
        return loaded.tracer.trace([each.text for each in loaded.entries], loaded.sentences)

    def store(
        self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: list[list[TracedClaim]]
    ) -> None:
        connection = batch.connection
        if load_sentences(connection, docset.id) != loaded.sentences:
            raise CorpusError(f"{docset.docset} changed while it was being read; run this again")
        # A summary may have been replaced meanwhile, and its id given to another.
        present = set(self._entries(connection, docset))
        pairs = zip(loaded.entries, result, strict=True)
        traces = {entry.summary_id: claims for entry, claims in pairs if entry in present}
        for ids in chunks(traces):
            earlier = db.traced_summary.c.summary_id.in_(ids)
            connection.execute(delete(db.traced_summary).where(earlier))
        marks = {"basis": DOCUMENTS_ONLY, "signature": loaded.tracer.signature}
        key = self.run.add(connection, docset.id, (), **marks)
        for summary, claims in traces.items():
            owner = batch.add(db.traced_summary, **key, summary_id=summary)
            for position, claim in enumerate(claims):
                _add_claim(batch, owner, position, claim, loaded.sentences)

    def scores(self, connection: Connection, docset: StoredDocset) -> dict[str, Scored]:
        """Return, by text, the mean support of a docset's summaries that this tracer has traced."""
        ours = select(db.traced_summary).filter_by(**self._key(connection, docset))
        columns = db.summary.c.id, db.summary.c.text, db.claim.c.support
        query = ours.with_only_columns(*columns).select_from(db.traced_summary)
        found = defaultdict[tuple[int, str], list[float]](list)
        for key, text, support in connection.execute(query.join(db.summary).join(db.claim)):
            found[key, text].append(support)
        return {text: Scored(mean_support(own)) for (_, text), own in found.items()}

    def _key(self, connection: Connection, docset: StoredDocset) -> dict[str, int | None]:
        return {"run_id": self.run.find(connection, docset.id), "docset_id": docset.id}


def _add_claim(
    batch: Batch, owner: int, position: int, claim: TracedClaim, sentences: Sequence[Sentence]
) -> None:
    sources = (fields := claim._asdict()).pop("sources")
    key = batch.add(db.claim, traced_summary_id=owner, position=position, **fields)
    for number, probability, span in sources:
        sentence = sentences[number]
        start, end = (sentence.start + at for at in span) if span else (None, None)
        row = {"probability": probability, "span_start": start, "span_end": end}
        batch.add_keyed(db.claim_sentence, claim_id=key, sentence_id=sentence.id, **row)
