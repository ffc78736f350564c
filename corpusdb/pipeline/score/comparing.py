"""Computes and stores the propositions and similarities that PEAK reads, each only once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.metrics.comparer import Compared, Comparer, Passage
from corpusdb.metrics.metric import Metric
from corpusdb.metrics.proposition_graph import ClausieOutput
from corpusdb.pipeline.docset.clausie import load_matrix
from corpusdb.pipeline.docset.gold_standard import GoldStandard, load_gold_standard
from corpusdb.pipeline.docset.metric_input import compared_sentences, imports_for
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.staleness import require_unchanged
from corpusdb.pipeline.engine.runs import CachedRun
from corpusdb.pipeline.engine.steps import Runner, Step
from corpusdb.records import Proposition

Texts = Callable[[Connection, StoredDocset, ClausieOutput], Iterable[str]]
"""A function that returns the texts of a docset that a metric is about to be given."""


class _Loaded(NamedTuple):
    gold: GoldStandard
    compare: Callable[[], Compared]


class CompareStep(Step[_Loaded, Compared]):
    """Fills the views `passage_proposition` and `proposition_edge` for some texts."""

    title = "Comparing sentences with SCUs"
    run: CachedRun

    def __init__(self, comparer: Comparer, texts: Texts, warnings: list[str]) -> None:
        self._comparer, self._texts, self._warnings = comparer, texts, warnings
        self._parsed = CachedRun("propositions", comparer.parsing)
        self.run = CachedRun("similarities", comparer.comparing)

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded | None:
        gold, comparer = load_gold_standard(connection, docset.id), self._comparer
        clausie = imports_for(connection, docset.id, gold.pyramid, comparer)
        if clausie.scus_differ:
            self._warnings.append(
                f"{docset.docset}: the imported SCU propositions are not used, since their"
                " lines and weights are not the pyramid's; build the .pyr that they came from"
            )
        texts = self._texts(connection, docset, clausie)
        sentences = {sentence for text in texts for sentence in clausie.passages(text).values()}
        done = compared_sentences(connection, self.run.find(connection, docset.id), docset.id)
        if not (todo := list(map(Passage, sorted(sentences - done)))) and done:
            return None
        labels = [Passage(scu.statements[0], scu.uid) for scu in gold.pyramid.scus]
        imported = {label: clausie.scus.get(label.scu_uid or 0) or None for label in labels}
        imported |= {passage: clausie.of_sentence(passage.text) for passage in todo}
        known = {passage: list(found) for passage, found in imported.items() if found is not None}
        stored = _stored(connection, self._parsed.find(connection, docset.id), docset.id)
        known |= {p: list(stored[p].propositions.values()) for p in labels + todo if p in stored}
        # The imported matrix is ADW's.
        has_matrix = todo and comparer.uses_imports and comparer.similarity == "adw"
        matrix = load_matrix(connection, docset.id) if has_matrix else {}
        return _Loaded(gold, partial(comparer.compare, labels + todo, known, matrix))

    @staticmethod
    def compute(loaded: _Loaded) -> Compared:
        return loaded.compare()

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: Compared) -> None:
        """Add what is still missing, since another program may have stored some meanwhile."""
        connection, gold = batch.connection, loaded.gold
        require_unchanged(connection, docset, gold)
        parsed, compared = self._comparer.signatures(gold.has_imports)
        key = self._parsed.add(connection, docset.id, basis=gold.checksum, signature=parsed)
        stored = _stored(connection, self._parsed.id, docset.id)
        for passage, found in result.propositions.items():
            if passage not in stored:
                passage_id = batch.add(db.passage, **key, **passage._asdict())
                ids = [
                    batch.add(db.proposition, passage_id=passage_id, **p._asdict()) for p in found
                ]
                stored[passage] = _Stored(passage_id, dict(zip(ids, found, strict=True)))
        inputs = [self._parsed.id]
        key = self.run.add(connection, docset.id, inputs, basis=gold.checksum, signature=compared)
        done = compared_sentences(connection, self.run.id, docset.id)
        targets: defaultdict[Proposition, list[int]] = defaultdict(list)
        for label in (passage for passage in stored if passage.scu_uid is not None):
            for target, proposition in stored[label].propositions.items():
                targets[proposition].append(target)
        for passage in result.propositions:
            if passage.scu_uid is None and passage.text not in done:
                batch.add_keyed(db.passage_comparison, **key, passage_id=stored[passage].id)
                for source, proposition in stored[passage].propositions.items():
                    for other, value in result.edges[proposition].items():
                        for target in targets[other] if value > self._comparer.floor else ():
                            row = {"proposition_id": source, "scu_proposition_id": target}
                            batch.add_keyed(db.proposition_similarity, **key, **row, value=value)


def compare(runner: Runner, metric: Metric, docsets: Sequence[StoredDocset], texts: Texts) -> None:
    """Store the similarities that a metric needs to score some texts, if it needs any."""
    if metric.comparer:
        runner.run(CompareStep(metric.comparer, texts, runner.warnings), docsets)


class _Stored(NamedTuple):
    id: int
    propositions: dict[int, Proposition]


def _stored(connection: Connection, run: int | None, docset: int) -> dict[Passage, _Stored]:
    proposition = db.proposition.c
    query = (
        select(db.passage.c.text, db.passage.c.scu_uid, db.passage.c.id)
        .filter_by(run_id=run, docset_id=docset)
        .add_columns(
            proposition.id,
            proposition.subject,
            proposition.predicate,
            proposition.object,
            proposition.kind,
        )
        .outerjoin_from(db.passage, db.proposition)
    )
    found: dict[Passage, _Stored] = {}
    for text, uid, passage_id, proposition_id, *fields in connection.execute(
        query.order_by(proposition.id)
    ):
        entry = found.setdefault(Passage(text, uid), _Stored(passage_id, {}))
        if proposition_id:
            entry.propositions[proposition_id] = Proposition(*fields)
    return found
