"""Runs `correlate`, which measures how well metrics or a user's scores agree with people's."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
from sqlalchemy import text

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.score_tables import Scores, read_scores
from corpusdb.metrics import correlation
from corpusdb.metrics.auto import AutoMetric
from corpusdb.metrics.metric import MetricOptions, check_options, make_metric
from corpusdb.metrics.significance import Array
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.languages import USE_ROUGE, readable
from corpusdb.pipeline.docset.metric_input import load_metric_input
from corpusdb.pipeline.docset.needs import having
from corpusdb.pipeline.docset.selection import Docsets, StoredDocset, first_few, select_docsets
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.entrants import stored_peers
from corpusdb.pipeline.score.evaluate import check_resamples
from corpusdb.pipeline.score.system_scores import need_of, system_rows

COLUMNS = (
    *("metric", "level", "coefficient", "value", "low", "high", "p", "versus"),
    *("systems", "docsets", "dataset", "signature"),
)
_ANNOTATED = text(
    "SELECT dataset, docset, peer, modified_score FROM summary_score"
    " WHERE role = 'peer' AND modified_score IS NOT NULL"
)


class Sources(NamedTuple):
    """The options that say whose scores are compared, and of which docsets."""

    metrics: Sequence[str]
    scores: Sequence[str]
    people: str | None
    columns: Sequence[str]
    docsets: Collection[str]
    datasets: Collection[str]


def correlate(
    runner: Runner, sources: Sources, options: MetricOptions, resamples: int, seed: int
) -> Rows:
    """Return a row for each dataset, metric, level and coefficient."""
    check_resamples(resamples)
    check_options(sources.metrics or ["pyramid"], options)
    warnings, given = runner.warnings, dict[str, Scores]()
    for path in sources.scores:
        for name, scores in read_scores(path, sources.columns, warnings).items():
            given[f"{path}#{name}" if name in (*given, *sources.metrics) else name] = scores
    people = _people(runner, sources)
    metrics, signatures = dict[str, Scores](), dict[tuple[str, str | None], set[str]]()
    for name in dict.fromkeys(sources.metrics):
        metrics[name] = {}
        for system, docset, row in _held_out_rows(runner, name, options, people):
            metrics[name][docset.dataset, docset.docset, system] = row["score"]
            signatures.setdefault((name, docset.dataset), set()).add(row["signature"])
    typed = metrics | given if sources.people else given
    metrics |= {name: _keyed_as(people, scores, name) for name, scores in typed.items()}
    rows = list[Row]()
    for dataset in sorted({key[0] for key in people}, key=str):
        theirs = {key: score for key, score in people.items() if key[0] == dataset}
        if any(theirs.keys() & scores.keys() for scores in metrics.values()):
            for row in _rows(theirs, metrics, resamples, seed, warnings):
                signed = " ".join(sorted(signatures.get((row["metric"], dataset), ())))
                rows.append(row | {"dataset": dataset, "signature": signed or None})
    for name, scores in metrics.items():
        if not people.keys() & scores.keys():
            raise CorpusError(
                f"{name} scores no summary that people did, such as {_named(people, 2)}; give the"
                " docsets and systems the same names in both"
            )
        if (
            name in given
            and not (sources.docsets or sources.datasets)
            and (more := scores.keys() - people.keys())
        ):
            warnings.append(f"people have no score for {_named(more)}, so {name}'s is left out")
    return Rows(COLUMNS, rows, warnings)


def _people(runner: Runner, sources: Sources) -> Scores:
    if not sources.people:
        with runner.database.read() as connection:
            select_docsets(connection, sources.docsets, sources.datasets)
            rows = sorted(connection.execute(_ANNOTATED))
        each: dict[tuple[str | None, str, str], list[float]] = {}
        for dataset, docset, peer, score in rows:
            each.setdefault((dataset, docset, peer), []).append(score)
        people = {key: math.fsum(scores) / len(scores) for key, scores in each.items()}
    else:
        people, *others = read_scores(sources.people, sources.columns, runner.warnings).values()
        if others:
            raise CorpusError(
                f"{sources.people}: has several kinds of score; give it only people's"
            )
        if sources.metrics:
            with runner.database.read() as connection:
                docsets = Docsets(connection, sources.datasets)
            people = {
                (*docsets.find(key[:2], sources.people)[:2], key[2]): score
                for key, score in people.items()
            }
    people = {
        key: score
        for key, score in people.items()
        if not sources.datasets or key[0] in (None, *sources.datasets)
        if not sources.docsets or key[1] in sources.docsets
    }
    if not people:
        raise CorpusError(
            "people have scored no peer of the chosen docsets; add annotations with `corpusdb"
            " build`, or give their scores with --people FILE"
        )
    return people


def _held_out_rows(
    runner: Runner, name: str, options: MetricOptions, people: Scores
) -> Iterator[tuple[str, StoredDocset, Row]]:
    """Yield a metric's scores of the stored peers.

    A docset that the judge was fitted on is scored with coefficients that never saw it.
    """
    metric, need = make_metric(name, options, runner.warnings), need_of(name)
    wanted, fitted = {key[:2] for key in people}, set[StoredDocset]()
    with runner.database.read() as connection:
        able = having(connection, (d for d in select_docsets(connection) if d[:2] in wanted), need)
        if not able:
            raise CorpusError(f"no docset that people scored has {need.what}; {need.remedy}")
        able = readable(connection, able, name, metric.languages, runner.warnings, USE_ROUGE)
        for docset in able if isinstance(metric, AutoMetric) else ():
            gold = load_gold_standard(connection, docset.id)
            given = load_metric_input(connection, docset, gold, metric)
            fitted.update([docset] * cast(AutoMetric, metric).has_learned_from(given))
        unseen, seen = (stored_peers(connection, each) for each in ({*able} - fitted, fitted))
    yield from system_rows(runner, metric, unseen)
    if seen:
        held_out = make_metric(name, options._replace(out_of_fold=True), [])
        yield from system_rows(runner, held_out, seen)


def _keyed_as(people: Scores, scores: Scores, name: str) -> Scores:
    """Return a file's scores under the keys of people's scores, ignoring case if need be."""
    keys: dict[tuple[str, str], list[tuple[str | None, str, str]]] = {}
    for key in people:
        keys.setdefault((key[1].lower(), key[2].lower()), []).append(key)
    found: Scores = {}
    for key, score in scores.items():
        alike = keys.get((key[1].lower(), key[2].lower()), [])
        alike = [each for each in alike if None in (key[0], each[0]) or key[0] == each[0]]
        alike = [each for each in alike if each[1:] == key[1:]] or alike or [key]
        if len(alike) > 1 or alike[0] in found:
            raise CorpusError(
                f"{name}: {_named([key])} may be several summaries; give both tables a column"
                " `dataset`, or choose with --dataset"
            )
        found[alike[0]] = score
    return found


def _named(keys: Collection[tuple[str | None, str, str]], most: int = 4) -> str:
    return first_few(sorted(f"{system} on {docset}" for _, docset, system in keys), most)


def _rows(
    people: Scores, metrics: Mapping[str, Scores], resamples: int, seed: int, warnings: list[str]
) -> Iterator[Row]:
    names = [name for name, scores in metrics.items() if people.keys() & scores.keys()]
    tests: dict[str, tuple[str, Array]] = {}
    for name in names[1:]:
        if people.keys() & metrics[name].keys() & metrics[names[0]].keys():
            one, other, theirs = correlation.tables_of(metrics[name], metrics[names[0]], people)
            tests[name] = names[0], correlation.difference_ps(one, other, theirs, resamples, seed)
            tests.setdefault(names[0], (name, tests[name][1]))
    for name in names:
        if absent := people.keys() - metrics[name].keys():
            warnings.append(f"{name} has no score for {_named(absent)}, so people's is left out")
        ours, theirs = correlation.tables_of(metrics[name], people)
        if flat := int(np.isnan(correlation.docset_pearsons(ours, theirs)).sum()):
            warnings.append(
                f"{name} or people give all systems one score in {flat:,} of {ours.shape[1]:,}"
                " docsets, which the summary level leaves out"
            )
        versus, ps = tests.get(name, (None, np.full(len(correlation.MEASURES), np.nan)))
        values = correlation.correlations(ours, theirs)
        table = np.column_stack([values, correlation.intervals(ours, theirs, resamples, seed), ps])
        for measure, figures in zip(correlation.MEASURES, table.tolist(), strict=True):
            shown = (None if math.isnan(each) else each for each in figures)
            yield dict(zip(COLUMNS, (name, *measure, *shown, versus, *ours.shape), strict=False))
