"""`label`: people's sentence labels, traced from annotations or else taken from files."""

from collections.abc import Collection
from dataclasses import dataclass, field

from corpusdb.pipeline.docset.selection import select_docsets
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.label.imported import import_steps
from corpusdb.pipeline.label.tracing import TraceStep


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
        imports = list(import_steps(connection, chosen, runner.warnings))
    outcomes = [runner.run(tracing, chosen), *(runner.run(*each) for each in imports)]
    labelled = {docset for outcome in outcomes for docset in outcome.done}
    unchanged = {docset for outcome in outcomes for docset in outcome.unchanged} - labelled
    return LabelResult(len(labelled), len(unchanged), list(dict.fromkeys(runner.warnings)))
