"""Searches each docset for an extract, and reuses the stored one until its input changes."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.db.queries import Row
from corpusdb.metrics.metric import text_of
from corpusdb.metrics.rouge import counting
from corpusdb.pipeline.docset.gold_standard import GoldStandard
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.docset.staleness import has_candidates, require_unchanged
from corpusdb.pipeline.engine.runs import CachedRun
from corpusdb.pipeline.engine.steps import Step
from corpusdb.pipeline.summarize.candidates import budget_of
from corpusdb.pipeline.summarize.workload import Workload
from corpusdb.records import Candidate
from corpusdb.signature import signature
from corpusdb.summarize.problem import Solution

_FIELDS = ("score", "bound", "proven", "pruned", "words", "text")


class Extraction(NamedTuple):
    """One docset's search, which needs no database."""

    gold: GoldStandard
    candidates: list[Candidate]
    search: Callable[[], Solution]
    source: object
    """All that its answer rests on, beyond the settings, the candidates and the word limit."""
    inputs: list[int]
    """The runs that were read for it."""


class ExtractStep(Step[Extraction, Solution]):
    """The common part of `oracle` and `summarize`. A subclass says how to search."""

    run: CachedRun

    def __init__(
        self, work: Workload, step: str, system: str, settings: Mapping[str, object]
    ) -> None:
        self.work, self.system, self.title = work, system, f"Summarizing docsets by {system}"
        self._unit = "s" if work.options.sentences else "w"
        limit = f"{work.options.sentences}s" if work.options.sentences else work.options.words
        self._settings = {**settings, "limit": limit, "seed": work.options.seed}
        self.run = CachedRun(step, {"system": system, **self._settings})
        self._found: dict[StoredDocset, Row] = {}

    @abstractmethod
    def extraction(self, connection: Connection, docset: StoredDocset) -> Extraction:
        """Return the search for a docset's summary."""

    def summaries(self) -> list[Row]:
        """Run the step, and return a row for each docset."""
        self.work.runner.run(self, self.work.docsets)
        rows = [
            {**docset._asdict(), "system": self.system, "signature": self._signature(docset)}
            | self._found[docset]
            for docset in self.work.docsets
        ]
        self.work.warnings += shortfalls(self.system, rows)
        return rows

    def load(self, connection: Connection, docset: StoredDocset) -> Extraction | None:
        extraction, run = self.extraction(connection, docset), self.run.find(connection, docset.id)
        query = select(db.extracted_summary).filter_by(run_id=run, docset_id=docset.id)
        stored = connection.execute(query).mappings().first()
        if not stored or stored["checksum"] != self._checksum(docset, extraction, stored):
            return extraction
        self._found[docset] = {name: stored[name] for name in _FIELDS}
        return None

    @staticmethod
    def compute(loaded: Extraction) -> Solution:
        return loaded.search()

    def store(
        self, batch: Batch, docset: StoredDocset, loaded: Extraction, result: Solution
    ) -> None:
        connection, gold, candidates = batch.connection, loaded.gold, loaded.candidates
        require_unchanged(connection, docset, gold, has_candidates(connection, docset, candidates))
        row = self._found[docset] = solution_row(candidates, result)
        self.run.forget(connection, docset.id)
        marks = {"basis": gold.checksum, "signature": self._signature(docset)}
        key = self.run.add(connection, docset.id, loaded.inputs, **marks)
        digest = self._checksum(docset, loaded, row)
        summary = batch.add(db.extracted_summary, **key, system=self.system, checksum=digest, **row)
        for sentence in (each for number in result.extract for each in candidates[number].ids):
            batch.add_keyed(
                db.extracted_sentence, extracted_summary_id=summary, sentence_id=sentence
            )

    def _signature(self, docset: StoredDocset) -> str:
        limit = f"{self.work.limits[docset]}{self._unit}"
        own = counting(self.work.language(docset))
        stems = {"exceptions": "none"} if own and "exceptions" in self._settings else {}
        return signature(self.system, **{**self._settings, **stems, **own, "limit": limit})

    def _checksum(
        self, docset: StoredDocset, extraction: Extraction, row: Mapping[Any, Any]
    ) -> str:
        texts = [candidate.text for candidate in extraction.candidates]
        digest = checksum(texts, self.work.limits[docset], extraction.source)
        # A search that left a gap stands only for its own time limit.
        return checksum(digest, float(self.work.options.time_limit)) if _has_gap(row) else digest


def solution_row(candidates: Sequence[Candidate], solution: Solution) -> Row:
    """Return what is printed and stored of a summary."""
    text, (_, score, bound, proven, pruned) = text_of(candidates, solution.extract), solution
    values = float(score), None if bound is None else float(bound), bool(proven), pruned
    words = sum(budget_of([candidates[n] for n in solution.extract], 0).lengths)
    return dict(zip(_FIELDS, (*values, words, text), strict=True))


def shortfalls(system: str, rows: Sequence[Row]) -> list[str]:
    """Return warnings of summaries that are empty, or that a solver could not prove."""
    open_ = [row["docset"] for row in rows if _has_gap(row)]
    empty = [row["docset"] for row in rows if not row["text"]]
    notes = (
        (open_, "has not proven its summary of {}; see `bound`, or raise --time-limit"),
        (empty, "found no sentence in {} that is of use and within the word limit"),
    )
    return [f"{system} {note.format(first_few(docsets))}" for docsets, note in notes if docsets]


def _has_gap(row: Mapping[Any, Any]) -> bool:
    return row["bound"] is not None and not row["proven"]
