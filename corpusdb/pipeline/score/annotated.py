"""Gives summaries people's pyramid scores, from an annotation or else from sentence labels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import SummaryFile
from corpusdb.metrics.metric import Metric
from corpusdb.metrics.pyramid import score_annotation
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.metric_input import load_metric_input, with_runs_read
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.signature import signature
from corpusdb.text.words import squeeze

_ANNOTATED = signature("pyramid", stat="modified", source="annotation")


def people_rows(
    runner: Runner, metric: Metric, work: Mapping[StoredDocset, list[SummaryFile]]
) -> Iterator[Row]:
    """Yield a score row for each file or, in a docset with no files, for each annotation.

    These scores are not stored.
    """
    with runner.database.read() as connection:
        for docset, files in work.items():
            if files:
                scores = _of_files(connection, docset, metric, files, runner.warnings)
            else:
                rows = docset_rows(connection, "peer_score", docset, ["peer", "annotator"])
                scores = [(row["peer"], row["modified_score"], _ANNOTATED) for row in rows]
            for summary, score, signed in scores:
                row = {
                    "summary": summary,
                    "metric": metric.name,
                    "score": score,
                    "signature": signed,
                }
                yield docset._asdict() | row


def _of_files(
    connection: Connection,
    docset: StoredDocset,
    metric: Metric,
    files: Sequence[SummaryFile],
    warnings: list[str],
) -> list[tuple[str, float, str]]:
    """Score each file by its own annotation, by an annotated peer with its text, or by `metric`."""
    annotated: defaultdict[str, list[float]] = defaultdict(list)
    query = select(db.annotation.c.text, db.annotation.c.modified_score)
    for text, score in connection.execute(query.filter_by(docset_id=docset.id)):
        annotated[squeeze(text)].append(score)
    scores: dict[int, tuple[float, str]] = {}
    for number, file in enumerate(files):
        values = [score_annotation(file.annotation).modified_score] if file.annotation else []
        if values := values or annotated[squeeze(file.text)] or ([] if file.text else [0.0]):
            scores[number] = round(sum(values) / len(values), 4), _ANNOTATED
    if rest := [number for number in range(len(files)) if number not in scores]:
        gold = load_gold_standard(connection, docset.id)
        given = load_metric_input(connection, docset, gold, metric)
        given, _ = with_runs_read(connection, docset, given, metric)
        if not given.labels.uids:
            raise CorpusError(
                f"{files[rest[0]].path}: nobody annotated it, and {docset.docset} has no labelled"
                " sentence to score it by; give --metric auto"
            )
        traced = metric.scorer(given)([files[number].text for number in rest])
        scores |= {n: (s.score, metric.signature(given)) for n, s in zip(rest, traced, strict=True)}
        warnings.append(
            "a summary that nobody annotated gets the SCUs of the labelled source sentences that it"
            " copies, and none for its other text; --metric auto judges all of it"
        )
    return [(file.path, *scores[number]) for number, file in enumerate(files)]
