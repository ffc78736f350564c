"""Works out which runs were derived from which, by their steps, settings and docsets."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.batch import streamed

_EDGE_USERS = ("similarities", "ap", "oracle", "generate")
_SHOWN_WHILE_LATEST = ("label", "features", "generate")
# Their rows speak of all their docsets at once.
POOLED = ("train", "experiment")


class StoredRun(NamedTuple):
    id: int
    step: str
    settings: dict[str, Any]
    is_finished: bool
    docsets: set[int]


def load_runs(connection: Connection) -> dict[int, StoredRun]:
    """A model's docsets include those that have changed since it learned from them."""
    docsets: defaultdict[int, set[int]] = defaultdict(set)
    done = select(db.run_docset.c.run_id, db.run_docset.c.docset_id)
    taught = select(db.learned_model.c.run_id, db.held_out_docset.c.docset_id).join(
        db.held_out_docset
    )
    for row in streamed(connection, done.union_all(taught)):
        docsets[row.run_id].add(row.docset_id)
    return {
        r.id: StoredRun(r.id, r.step, json.loads(r.settings), bool(r.finished_at), docsets[r.id])
        for r in connection.execute(select(db.run).order_by(db.run.c.id))
    }


def with_derived(
    runs: Mapping[int, StoredRun], lost: Mapping[int, set[int]]
) -> dict[int, set[int]]:
    """The docsets that each run loses, once `lost` is followed to all that rests on it."""
    found = {run: set(docsets) for run, docsets in lost.items()}
    waiting = list(found)
    while waiting:
        source = runs[waiting.pop()]
        for run in runs.values():
            if not source.is_finished or not _uses(run, source):
                continue
            shared = (run.docsets & found[source.id]) - _replaced(runs, source, run)
            # Whatever a model was used on rests on the whole of it.
            if source.step == "train" or (shared and run.step in POOLED):
                shared = run.docsets
            elif not shared:
                continue
            if run.id not in found or shared - found[run.id]:
                found[run.id] = found.get(run.id, set()) | shared
                waiting.append(run.id)
    return found


def _replaced(runs: Mapping[int, StoredRun], source: StoredRun, run: StoredRun) -> set[int]:
    """The docsets for which the views had moved on from `source` when `run` began."""
    if source.step not in _SHOWN_WHILE_LATEST:
        return set()
    between = (own for own in runs.values() if source.id < own.id < run.id and own.is_finished)
    return {docset for own in between if own.step == source.step for docset in own.docsets}


def _uses(run: StoredRun, source: StoredRun) -> bool:
    own, theirs = run.settings, source.settings
    if source.step == "train":
        return source.id in (own.get("model"), *own.get("models", {}).values())
    if source.step in ("propositions", "similarities"):
        is_alike = all(own.get(key) == value for key, value in theirs.items() if key != "floor")
        return is_alike and run.step in _EDGE_USERS and run.step != source.step
    if source.step == "label" and own.get("metric") == "pyramid":
        return run.id > source.id
    if run.step == "train":
        by_people = source.step == "label" and own.get("system") == "pi-best"
        return run.id > source.id and (by_people or own.get(source.step) == theirs)
    return run.step == "experiment" and run.id > source.id and _is_in_experiment(own, source)


def _is_in_experiment(own: Mapping[str, Any], source: StoredRun) -> bool:
    theirs = source.settings
    if source.step in ("oracle", "summarize"):
        is_ours = theirs.get("model") in (None, *own["models"].values())
        is_bound = theirs["system"] == "oracle-exact" and (
            theirs["metric"] == "rouge-2" or theirs.get("threshold") == 0.6
        )
        is_alike = all(own[key] == theirs[key] for key in ("limit", "seed"))
        return is_alike and (is_ours if source.step == "summarize" else is_bound)
    if source.step == "ap":
        return theirs["threshold"] in (0.6, 0.7)
    return source.step in ("rouge-1", "rouge-2", "auto")
