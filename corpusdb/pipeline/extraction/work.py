"""What a summarizing step works on: its docsets, their word limits, and the shared options."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.pipeline import basis
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.selection import Chosen, select_docsets, some
from corpusdb.pipeline.steps import Share, each_docset
from corpusdb.pipeline.workers import Progress, Workers

DEFAULT_WORDS = 100


@dataclass(frozen=True, slots=True)
class Scope:
    """The options that these steps share."""

    docset: Collection[str] = ()
    dataset: Collection[str] = ()
    words: int | None = None
    seed: int = 0
    time_limit: float = 60

    def __post_init__(self) -> None:
        if self.words is not None and self.words < 1:
            raise CorpusError(f"--words is {self.words}; make it 1 or more")
        if not self.time_limit > 0:
            raise CorpusError(f"--time-limit is {self.time_limit}; give some seconds above 0")


class Work:
    """The chosen docsets that have documents, and what some metrics need."""

    def __init__(
        self,
        database: Database,
        scope: Scope,
        metrics: Iterable[str],
        progress: Progress,
        workers: Workers | None = None,
    ) -> None:
        self.database, self.scope, self.progress = database, scope, progress
        self.workers = workers or Workers()
        self.warnings: list[str] = []
        with database.read() as connection:
            self.docsets = _choose(connection, scope, metrics)
            self._stated = {row.id: row.word_limit for row in connection.execute(select(db.docset))}

    def each_docset(
        self,
        stage: str,
        docsets: Sequence[Chosen],
        prepare: Callable[[Connection, Chosen], Share],
        run: Run,
    ) -> None:
        each_docset(self.database, self.workers, self.progress, stage, docsets, prepare, run)

    @cached_property
    def limits(self) -> dict[Chosen, int]:
        """Each docset's word limit."""
        own = {docset: self.scope.words or self._stated[docset.id] for docset in self.docsets}
        if bare := [docset.docset for docset, limit in own.items() if not limit]:
            self.warnings.append(
                f"no word limit for {some(bare)}; using {DEFAULT_WORDS}, unless you give --words"
            )
        return {docset: limit or DEFAULT_WORDS for docset, limit in own.items()}


def _choose(connection: Connection, scope: Scope, metrics: Iterable[str]) -> list[Chosen]:
    body = select(db.docset_document.c.docset_id).join(
        db.sentence, db.sentence.c.document_id == db.docset_document.c.document_id
    )
    has_text = set(connection.scalars(body.where(~db.sentence.c.is_headline).distinct()))
    needs = [(has_text, "documents", "add them with `corpusdb build`")]
    needs += [_needed_by(connection, metric) for metric in metrics]

    chosen = select_docsets(connection, scope.docset, scope.dataset)
    for count, (ready, what, remedy) in enumerate(needs, 1):
        chosen = [docset for docset in chosen if docset.id in ready]
        # What was asked for by name may not be passed over.
        if absent := sorted(set(scope.docset) - {docset.docset for docset in chosen}):
            raise CorpusError(f"{some(absent)}: has no {what}; {remedy}")
        if not chosen:
            wanted = " and ".join(each[1] for each in needs[:count])
            raise CorpusError(f"no chosen docset has {wanted}; {remedy}")
    return chosen


def _needed_by(connection: Connection, metric: str) -> tuple[set[int], str, str]:
    if metric.startswith("rouge"):
        ready = basis.with_summaries(connection, "reference")
        return ready, "references", "add some with `corpusdb build`"
    if metric == "pyramid":
        ready = set(connection.scalars(select(db.judgement.c.docset_id).distinct()))
        remedy = "add annotations with `corpusdb build`, or give --metric ap"
        return ready, "labelled sentences", remedy
    remedy = (
        "add a .pyr with `corpusdb build`, or have a model make one with `corpusdb autopyramid`"
    )
    return basis.with_worded_pyramids(connection), "SCUs", remedy
