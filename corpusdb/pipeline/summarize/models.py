"""Stores trained summarizers, and finds for each docset the fold that never saw its topic."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.selection import StoredDocset, first_few, select_docsets
from corpusdb.pipeline.docset.topic_groups import topic_groups
from corpusdb.summarize.nested import Fitted, Weights

_WEIGHTS = text(
    "SELECT DISTINCT feature, weight, effect FROM model_weight"
    " WHERE model = :model AND fold = :fold"
)


class TrainedModel(NamedTuple):
    """A run of `train`. Fold 0 learned from all topics, and any other fold left one topic out."""

    id: int
    system: str
    settings: dict[str, Any]

    def weights(self, connection: Connection, fold: int = 0) -> Weights:
        """Return a fold's weights by feature."""
        return {name: weight for name, weight, _ in self.rows(connection, fold)}

    def rows(self, connection: Connection, fold: int = 0) -> list[tuple[Any, ...]]:
        """Return each feature of a fold, with its weight and effect."""
        return sorted(map(tuple, connection.execute(_WEIGHTS, {"model": self.id, "fold": fold})))

    def folds(
        self, connection: Connection, docsets: Sequence[StoredDocset], warnings: list[str]
    ) -> dict[StoredDocset, int]:
        """Return the fold that left out each docset's topic, or 0 if none learned from it."""
        left_out = select(db.held_out_docset.c.docset_id, db.learned_model.c.fold).join(
            db.learned_model
        )
        fold_of = {
            r.docset_id: r.fold for r in connection.execute(left_out.filter_by(run_id=self.id))
        }
        taught = select(db.run_docset.c.docset_id).filter_by(run_id=self.id)
        fold_of = dict.fromkeys(connection.scalars(taught), 0) | fold_of
        folds, seen = {}, []
        for group in topic_groups(connection, select_docsets(connection)):
            held_out_by = {fold_of[docset.id] for docset in group if docset.id in fold_of}
            for docset in set(docsets).intersection(group):
                folds[docset] = fold_of.get(docset.id, max(held_out_by, default=0))
                seen += [docset.docset] if 0 in held_out_by or len(held_out_by) > 1 else []
        if seen:
            warnings.append(
                f"the model learned from the topic of {first_few(sorted(seen))}, so do not report"
                " its scores there; choose a held-out --split or, for a π model, run `corpusdb"
                " train` on two or more unrelated topics"
            )
        return folds


def list_models(connection: Connection) -> list[TrainedModel]:
    """Return the stored models, the newest first."""
    query = select(db.run.c.id, db.learned_model.c.system, db.run.c.settings).join(db.learned_model)
    rows = connection.execute(query.filter_by(fold=0).order_by(db.run.c.id.desc()))
    return [TrainedModel(key, system, json.loads(settings)) for key, system, settings in rows]


def find_model(
    connection: Connection, system: str | None, number: int | None
) -> TrainedModel | None:
    """Return the numbered model, or the system's newest. Of the π models, `pi-ilp` comes first.

    None stands for the bundled `pi-best`.
    """
    models = list_models(connection)
    fitting = [m for m in models if system in (None, m.system) and number in (None, m.id)]
    if fitting:
        first = fitting[0].system.replace("pi-best", "pi-ilp")
        return min(fitting, key=lambda model: model.system != first)
    if number is None and system in (None, "pi-best"):
        return None
    if number is not None and models:
        listed = first_few([f"{model.id} ({model.system})" for model in models])
        raise CorpusError(
            f"no {system or 'stored'} model has the number {number}; there are {listed}"
        )
    train = f"`corpusdb train --system {system}`" if system else "`corpusdb train`"
    steps = f"`corpusdb generate` and {train}" if str(system).startswith("pi-") else train
    raise CorpusError(
        f"the corpus has no {system or 'learned'} model; run {steps}, or take the bundled one with"
        " --system pi-best alone"
    )


def store_folds(
    connection: Connection,
    run_id: int,
    system: str,
    topics: Sequence[Sequence[StoredDocset]],
    fitted: Sequence[Fitted],
    effects: Mapping[str, float],
) -> None:
    """Store a model's folds. `effects` are those of the fold that left nothing out."""
    batch = Batch(connection)
    for held_out, weights, choice in fitted:
        fold = 0 if held_out is None else held_out + 1
        row = {"run_id": run_id, "fold": fold, "system": system, "choice": json.dumps(choice)}
        key = {"learned_model_id": batch.add(db.learned_model, **row)}
        for feature, weight in weights.items():
            effect = None if fold else effects.get(feature)
            batch.add_keyed(db.learned_weight, **key, feature=feature, weight=weight, effect=effect)
        for docset in () if held_out is None else topics[held_out]:
            batch.add_keyed(db.held_out_docset, **key, docset_id=docset.id)
    batch.flush()
