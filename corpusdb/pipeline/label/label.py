"""Runs `label`, which labels source sentences from people's annotations or imported labels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select

from corpusdb.pipeline.docset.selection import StoredDocset, select_docsets
from corpusdb.pipeline.engine.lineage import CURRENT
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.label.imported import import_steps
from corpusdb.pipeline.label.tracing import MATCHERS, TraceStep


@dataclass(frozen=True, slots=True)
class LabelResult:
    """How many docsets were labelled, and how many were up to date."""

    labelled: int
    unchanged: int
    warnings: list[str] = field(default_factory=list)


def label(runner: Runner, tracing: TraceStep, docsets: Collection[str]) -> LabelResult:
    """Label the named docsets, or all, unless they are up to date."""
    with runner.database.read() as connection:
        chosen = select_docsets(connection, docsets)
    return _label(runner, tracing, chosen)


def label_ingested(
    runner: Runner, tracing: TraceStep, docsets: Collection[str], has_losses: bool
) -> LabelResult:
    """Label the docsets after `ingest`, passing over any that it refused or pruned away."""
    with runner.database.read() as connection:
        stored = {each.docset for each in select_docsets(connection)} if has_losses else docsets
    kept = [name for name in docsets if name in stored]
    return label(runner, tracing, kept) if kept or not docsets else LabelResult(0, 0)


def _label(runner: Runner, tracing: TraceStep, chosen: Sequence[StoredDocset]) -> LabelResult:
    with runner.database.read() as connection:
        imports = list(import_steps(connection, chosen, runner.warnings))
    outcomes = [runner.run(tracing, chosen), *(runner.run(*each) for each in imports)]
    labelled = {docset for outcome in outcomes for docset in outcome.done}
    unchanged = {docset for outcome in outcomes for docset in outcome.unchanged} - labelled
    return LabelResult(len(labelled), len(unchanged), list(dict.fromkeys(runner.warnings)))


def relabel(runner: Runner, matchers: Mapping[StoredDocset, str]) -> None:
    """Label again the docsets that have lost their labels, each by the matcher that it had."""
    with runner.database.read() as connection:
        kept = set(connection.scalars(select(CURRENT.c.docset_id).filter_by(step="label")))
    lost = {docset: matcher for docset, matcher in matchers.items() if docset.id not in kept}
    for matcher in sorted(set(lost.values())):
        chosen = [docset for docset in lost if lost[docset] == matcher]
        _label(runner, TraceStep(matcher if matcher in MATCHERS else "span"), chosen)
