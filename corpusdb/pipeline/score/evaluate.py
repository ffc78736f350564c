"""Runs `evaluate`, which ranks systems by their mean scores, with intervals and paired tests."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.metrics import significance
from corpusdb.metrics.metric import Metric, MetricOptions, check_options, make_metric
from corpusdb.pipeline.docset.languages import USE_ROUGE, other_languages, readable
from corpusdb.pipeline.docset.needs import having
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score import missed, unsupported
from corpusdb.pipeline.score.entrants import Selection, Systems, load_entrants, stored_peers
from corpusdb.pipeline.score.keeping import keep_systems
from corpusdb.pipeline.score.system_scores import need_of, system_scores
from corpusdb.records import ENGLISH
from corpusdb.report import ranking, ranking_plot
from corpusdb.text.layout import running_text
from corpusdb.text.words import count_words

COLUMNS = (
    *("system", "metric", "score", "low", "high", "rank", "p", "docsets", "versus"),
    *("p_uncorrected", "words", "peer_rank", "peers", "dataset", "signature"),
)
MOST_RESAMPLES = 1_000_000
DEFAULT_METRIC = "auto-normalized"
_BESIDE_DEFAULT = ("support", "rouge-2-f")


class Comparison(NamedTuple):
    """The options that say how `evaluate` compares systems, and what else it reports."""

    baseline: str | None = None
    resamples: int = 10_000
    seed: int = 0
    peers: bool = True
    missed: bool = False
    unsupported: bool = False
    top: int = 10
    plot: Path | None = None
    force: bool = False

    def __str__(self) -> str:
        return (
            f"95% bootstrap intervals over docsets; p is of a two-sided paired permutation test"
            f" against {self.baseline or 'the next in rank'}, with Holm's correction for the"
            f" comparisons within each metric; {self.resamples:,} resamples, seed {self.seed}"
        )


class Evaluation(Rows):
    """The result of `evaluate`. `ranking` has the scores, and `method` describes the tests."""

    ranking: Rows
    method: str
    missed: Rows
    unsupported: Rows
    beside: list[str]
    """The metrics that were not asked for, and are only shown beside the default one."""

    def markdown(self) -> str:
        """Return the ranking as a table for a paper, with its method and signatures below."""
        return ranking.markdown(self.ranking, self.method)

    def latex(self) -> str:
        """Return the ranking as a LaTeX table that needs no package."""
        return ranking.latex(self.ranking, self.method)


def check_resamples(resamples: int) -> None:
    if not 1 <= resamples <= MOST_RESAMPLES:
        raise CorpusError(f"--resamples is {resamples:,}; give 1 to {MOST_RESAMPLES:,}")


def evaluate(
    runner: Runner,
    selection: Selection,
    names: Sequence[str],
    options: MetricOptions,
    how: Comparison,
) -> Evaluation:
    """Return a row for each dataset, metric and system or, if asked, for each SCU or claim."""
    is_default, warnings = not names, runner.warnings
    names = list(dict.fromkeys(names or [DEFAULT_METRIC]))
    finder = "pyramid" if names[0] == "pyramid" and not selection.paths else "auto"
    needed = list(dict.fromkeys(names + [finder] * how.missed + ["support"] * how.unsupported))
    check_options(needed, options)
    check_resamples(how.resamples)
    draw = how.plot and ranking_plot.drawer(how.plot)
    with runner.database.read() as connection:
        (outputs := Outputs(runner.database, how.force)).claim(
            connection, *filter(None, [how.plot])
        )
        groups = load_entrants(connection, selection, how.baseline, map(need_of, needed), warnings)
    metrics = {name: make_metric(name, options, warnings) for name in needed}
    with runner.database.read() as connection:
        groups = _read_by_all(connection, groups, metrics, None if selection.docsets else warnings)
    for dataset, systems in groups.items():
        if how.baseline and how.baseline not in systems:
            raise CorpusError(f"{dataset} has no summary by {how.baseline}; choose with --dataset")
    rows, absent, made_up = list[Row](), list[Row](), list[Row]()
    for dataset, given in groups.items():
        docsets = list(next(iter((systems := keep_systems(runner, given)).values())))
        if len(docsets) == 1:
            warnings.append(f"{dataset}: one docset is too few for an interval or a test")
        with runner.database.read() as connection:
            peers = _annotated_peers(connection, docsets) if selection.paths and how.peers else {}
            beside = _beside(connection, docsets, metrics[names[0]]) if is_default else []
        for name in names + beside:
            metric = metrics.get(name) or make_metric(name, options, warnings)
            common = {"metric": name, "docsets": len(docsets), "dataset": dataset}
            ranked = _ranked(runner, metric, systems, {} if name in beside else peers, how)
            rows += (common | row for row in ranked)
        if how.missed:
            absent += missed.missed_rows(runner, metrics[finder], systems, how.top)
        if how.unsupported and (tracer := metrics["support"].tracer):
            made_up += unsupported.unsupported_rows(runner, tracer, systems, how.top)
    if how.plot and draw:
        with outputs.open(how.plot) as stream:
            stream.write(draw(rows))
    tables = Rows(COLUMNS, rows), Rows(missed.COLUMNS, absent), Rows(unsupported.COLUMNS, made_up)
    shown = tables[1 if how.missed else 2 if how.unsupported else 0]
    result = Evaluation(shown.columns, shown, warnings)
    result.ranking, result.missed, result.unsupported = tables
    result.method = str(how)
    result.beside = list(dict.fromkeys(row["metric"] for row in rows if row["metric"] not in names))
    return result


def _beside(connection: Connection, docsets: Sequence[StoredDocset], default: Metric) -> list[str]:
    """Return the metrics to show beside the default one: those that can score all the docsets."""
    checks = default.judge and default.judge.checks_support
    return [
        name
        for name in _BESIDE_DEFAULT
        if len(having(connection, docsets, need_of(name))) == len(docsets)
        and (checks or name != "support")
    ]


def _read_by_all(
    connection: Connection,
    groups: Mapping[str, Systems],
    metrics: Mapping[str, Metric],
    warnings: list[str] | None,
) -> dict[str, Systems]:
    """Return the systems with only the docsets whose language every metric reads."""
    docsets = [docset for systems in groups.values() for docset in next(iter(systems.values()))]
    for name, metric in metrics.items():
        docsets = readable(connection, docsets, name, metric.languages, warnings, USE_ROUGE)
    return {
        dataset: {name: {docset: own[docset] for docset in kept} for name, own in systems.items()}
        for dataset, systems in groups.items()
        if (kept := [docset for docset in docsets if docset.dataset == dataset])
    }


def _annotated_peers(connection: Connection, docsets: Sequence[StoredDocset]) -> Systems:
    """Return the peers that people annotated in any of some docsets, and that are in them all."""
    ids = {docset.id for docset in docsets}
    pairs = connection.execute(select(*db.annotation.c["docset_id", "peer"]).distinct())
    annotated = {peer for key, peer in pairs if key in ids}
    peers = stored_peers(connection, docsets) if annotated else {}
    return {name: own for name, own in peers.items() if name in annotated and len(own) == len(ids)}


def _ranked(
    runner: Runner, metric: Metric, systems: Systems, peers: Systems, how: Comparison
) -> Iterator[Row]:
    scores, signatures = system_scores(runner, metric, systems)
    means = {name: _mean(own) for name, own in scores.items()}
    peer_means = list(map(_mean, system_scores(runner, metric, peers).scores.values()))
    order, draws = sorted(means, key=lambda name: -means[name]), (how.resamples, how.seed)
    rivals = dict(pairwise(order))
    if how.baseline:
        rivals = {name: how.baseline for name in order if name != how.baseline}
    differences = (np.subtract(scores[one], scores[other]) for one, other in rivals.items())
    ps = [significance.permutation_p(each, *draws) for each in differences]
    tests = dict(zip(rivals, zip(significance.holm(ps), ps, strict=True), strict=True))
    with runner.database.read() as connection:
        languages = other_languages(connection)
    for name in order:
        low, high = significance.mean_interval(np.array(scores[name]), *draws)
        p, uncorrected = tests.get(name, (None, None))
        is_new = peers and all(each.path for each in systems[name].values())
        yield {
            "system": name,
            "score": means[name],
            "low": round(low, 10),
            "high": round(high, 10),
            "rank": 1 + sum(each > means[name] for each in means.values()),
            "p": p,
            "versus": rivals.get(name),
            "p_uncorrected": uncorrected,
            "words": fmean(
                count_words(running_text(each.text), languages.get(docset.id, ENGLISH))
                for docset, each in systems[name].items()
            ),
            "peer_rank": 1 + sum(each > means[name] for each in peer_means) if is_new else None,
            "peers": len(peers) if is_new else None,
            "signature": " ".join(signatures),
        }


def _mean(scores: Sequence[float]) -> float:
    """Return the mean, rounded so that equal sums tie whatever their last bits."""
    return round(fmean(scores), 10)
