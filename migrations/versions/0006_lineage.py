"""Stores the runs that each run read, and whether each pick shows enough of its sentence.

Release 0.5.0 worked both out as it went. Its rules are repeated here, to fill in older corpora.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_DOCSETS = """
    SELECT run_id, docset_id FROM run_docset
    UNION
    SELECT run_id, docset_id FROM held_out_docset JOIN learned_model ON id = learned_model_id
"""


class _Run(NamedTuple):
    id: int
    step: str
    settings: dict[str, Any]
    is_finished: bool
    docsets: set[int]


def upgrade() -> None:
    op.add_column(
        "pick", sa.Column("shows_enough", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE pick SET shows_enough ="
        " 4 * words_shown >= 3 * (SELECT word_count FROM sentence WHERE id = sentence_id)"
    )
    keys = (
        ("run_id", "run", "CASCADE"),
        ("docset_id", "docset", "CASCADE"),
        ("input_run_id", "run", "SET NULL"),
    )
    table = op.create_table(
        "run_input",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("docset_id", sa.Integer(), nullable=False),
        sa.Column("input_run_id", sa.Integer(), nullable=True),
        *(
            sa.ForeignKeyConstraint(
                [name], [f"{parent}.id"], name=op.f(f"fk_run_input_{name}"), ondelete=rule
            )
            for name, parent, rule in keys
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_run_input")),
    )
    for columns in (["docset_id"], ["input_run_id"], ["run_id", "docset_id"]):
        op.create_index(op.f(f"ix_run_input_{'_'.join(columns)}"), "run_input", columns)
    rows = [{"id": number, **row} for number, row in enumerate(_inputs(_runs()), 1)]
    op.bulk_insert(table, rows)


def _runs() -> list[_Run]:
    connection, docsets = op.get_bind(), defaultdict[int, set[int]](set)
    for run, docset in connection.exec_driver_sql(_DOCSETS):
        docsets[run].add(docset)
    rows = connection.exec_driver_sql("SELECT id, step, settings, finished_at FROM run ORDER BY id")
    return [
        _Run(key, step, json.loads(text), bool(end), docsets[key]) for key, step, text, end in rows
    ]


def _inputs(runs: list[_Run]) -> Iterator[dict[str, int]]:
    for run in runs:
        for source in (each for each in runs if each.is_finished and _reads(run, each)):
            docsets = run.docsets if source.step == "train" else run.docsets & source.docsets
            if source.step in ("label", "features", "generate"):
                # The views had moved on to a later run of that step.
                later = (each for each in runs if source.id < each.id < run.id and each.is_finished)
                docsets = docsets.difference(
                    *(each.docsets for each in later if each.step == source.step)
                )
            for docset in sorted(docsets):
                yield {"run_id": run.id, "docset_id": docset, "input_run_id": source.id}


def _reads(run: _Run, source: _Run) -> bool:
    ours, theirs = run.settings, source.settings
    if source.step == "train":
        return source.id in (ours.get("model"), *ours.get("models", {}).values())
    if source.step in ("propositions", "similarities"):
        is_alike = all(ours.get(key) == value for key, value in theirs.items() if key != "floor")
        reads_edges = run.step in ("similarities", "ap", "oracle", "generate")
        return is_alike and reads_edges and run.step != source.step
    if run.id <= source.id:
        return False
    if source.step == "label" and ours.get("metric") == "pyramid":
        return True
    if run.step == "train":
        by_people = source.step == "label" and ours.get("system") == "pi-best"
        return by_people or ours.get(source.step) == theirs
    return run.step == "experiment" and _is_in_experiment(ours, source)


def _is_in_experiment(ours: dict[str, Any], source: _Run) -> bool:
    theirs = source.settings
    if source.step in ("oracle", "summarize"):
        is_ours = theirs.get("model") in (None, *ours["models"].values())
        is_bound = theirs["system"] == "oracle-exact" and (
            theirs["metric"] == "rouge-2" or theirs.get("threshold") == 0.6
        )
        is_alike = all(ours[key] == theirs[key] for key in ("limit", "seed"))
        return is_alike and (is_ours if source.step == "summarize" else is_bound)
    if source.step == "ap":
        return theirs["threshold"] in (0.6, 0.7)
    return source.step in ("rouge-1", "rouge-2", "auto")
