"""Scores each system's summary of each docset, from files or stored, by any metric."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import SummaryFile
from corpusdb.metrics import metric_class
from corpusdb.metrics.metric import Metric
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.needs import Requirement
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.annotated import people_rows
from corpusdb.pipeline.score.entrants import Systems
from corpusdb.pipeline.score.score import score_summaries


class SystemScores(NamedTuple):
    """Each system's scores, in the order of its docsets, and their distinct signatures."""

    scores: dict[str, list[float]]
    signatures: list[str]


def need_of(metric: str) -> Requirement:
    """Return what a docset must have to be scored by a metric."""
    need = metric_class(metric).needs
    return needs.ANNOTATIONS if need == "labels" else needs.OF_METRIC[need]


def system_rows(
    runner: Runner, metric: Metric, systems: Systems
) -> Iterator[tuple[str, StoredDocset, Row]]:
    """Yield each row that `score` would give for the systems, with its system and docset."""
    files: defaultdict[StoredDocset, list[SummaryFile]] = defaultdict(list)
    stored: dict[StoredDocset, list[SummaryFile]] = {}
    owners: dict[tuple[str, str, str], tuple[str, StoredDocset]] = {}
    is_people = metric.needs == "labels"
    for system, own in systems.items():
        for docset, (text, name, path, _) in own.items():
            # Nobody has annotated a new output, so people's score is that of what it copies.
            if path and is_people:
                files[docset].append(SummaryFile(name := f"{path}#{system}", text))
            else:
                stored[docset] = []
            owners[(*docset[:2], name)] = system, docset
    names = {name for *_, name in owners}
    for work in filter(None, (files, stored)):
        for row in (
            people_rows(runner, metric, work)
            if is_people
            else score_summaries(runner, metric, work, only=names)
        ):
            if owner := owners.get((row["dataset"], row["docset"], row["summary"])):
                yield *owner, row


def system_scores(runner: Runner, metric: Metric, systems: Systems) -> SystemScores:
    """Return the systems' scores. A summary with several annotations has their mean."""
    found, signatures = defaultdict(list), set()
    for system, docset, row in system_rows(runner, metric, systems):
        found[system, docset].append(row["score"])
        signatures.add(row["signature"])
    for system, own in systems.items():
        if lacking := [docset.docset for docset in own if (system, docset) not in found]:
            raise CorpusError(
                f"nobody annotated {system} in {first_few(lacking)}; give --metric auto, or choose"
                " with --system and --docset"
            )
    scores = {name: [fmean(found[name, docset]) for docset in systems[name]] for name in systems}
    return SystemScores(scores, sorted(signatures))
