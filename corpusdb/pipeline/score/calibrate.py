"""Runs `fit` for a cross-encoder, which calibrates it on people's annotations and verdicts."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from scipy.special import expit
from sklearn.metrics import average_precision_score, log_loss
from sqlalchemy import Connection

from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.judges.calibration import Calibration, calibrations_as_json
from corpusdb.judges.choice import make_judge
from corpusdb.judges.cross_encoder import CrossEncoderJudge
from corpusdb.judges.judge import Array, Claims
from corpusdb.judges.regression.fitting import best_threshold, regress
from corpusdb.judges.spec import JudgeSpec
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.held_out import trainable
from corpusdb.pipeline.docset.languages import language_of
from corpusdb.pipeline.docset.precedents import load_annotated_peers
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows, select_docsets
from corpusdb.pipeline.docset.topic_groups import fitting_folds
from corpusdb.pipeline.engine.outputs import Outputs
from corpusdb.pipeline.engine.results import Rows
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.text.layout import running_text

COLUMNS = ("texts", "pairs", "average_precision", "log_loss", "uncalibrated_log_loss")
_KINDS = ("summaries", "sentences")
_LEAST_OF_EACH = 3
"""A calibration needs at least this many yeses from people, and as many noes."""
_ANSWERED = "label_source = 'corrected' AND label <> 'unjudged'"


class _Said(NamedTuple):
    """The SCUs of one docset, with people's annotations of peers and verdicts on sentences."""

    claims: Claims
    peers: list[tuple[str, Collection[int]]]
    verdicts: list[Row]


def calibrate(
    runner: Runner,
    to: Path,
    docsets: Collection[str],
    datasets: Collection[str],
    spec: JudgeSpec,
    seed: int,
    held_out: Collection[str],
    force: bool,
) -> Rows:
    """Write a judge's calibrations, and return how each does on topics that were held out."""
    with runner.database.read() as connection:
        (outputs := Outputs(runner.database, force)).claim(connection, to)
        chosen = [d for d in select_docsets(connection, docsets, datasets) if _load(connection, d)]
        chosen = trainable(connection, chosen, runner.warnings)
        folds = fitting_folds(connection, chosen, seed, held_out)
    judge = cast(CrossEncoderJudge, make_judge(spec, runner.warnings))
    read = list(runner.each_docset("Reading docsets", chosen, _load, partial(_read, judge)))
    fitted, rows = dict[str, Calibration](), []
    for number, kind in enumerate(_KINDS):
        parts = [
            np.concatenate([tables[number] for d, _, tables in read if d.docset in fold])
            for fold in folds
        ]
        if calibration := _fit(whole := np.concatenate(parts)):
            fitted[kind] = calibration
            rows.append({"texts": kind, "pairs": len(whole), **_held_out(parts)})
    if not rows:
        raise CorpusError("people said yes or no too seldom to calibrate by; annotate more first")
    # If people judged only one kind of text, that stands for the other too.
    both = {kind: fitted.get(kind) or next(iter(fitted.values())) for kind in _KINDS}
    with outputs.open_text(to) as stream:
        stream.write(calibrations_as_json(judge.model.signature, both))
    return Rows(COLUMNS, rows, runner.warnings)


def _load(connection: Connection, docset: StoredDocset) -> _Said | None:
    annotated = load_annotated_peers(connection, docset)
    peers: list[tuple[str, Collection[int]]] = [(row["text"], found) for row, found in annotated]
    order = ["sentence_id", "scu_uid"]
    verdicts = list(docset_rows(connection, "sentence_pair", docset, order, _ANSWERED))
    pyramid = load_gold_standard(connection, docset.id).pyramid
    claims = Claims(pyramid, language=language_of(connection, docset.id))
    return _Said(claims, peers, verdicts) if peers or verdicts else None


def _read(judge: CrossEncoderJudge, said: _Said) -> list[Array]:
    """Return the judge's log-odds beside people's answers, for summaries and for sentences."""
    finder, scus = judge.finder(said.claims), said.claims.pyramid.scus
    summaries = [
        (odds, scu.uid in found)
        for text, found in said.peers
        for scu, odds in zip(scus, finder.odds_in(running_text(text))[0], strict=True)
        if np.isfinite(odds)
    ]
    labels = {scu.uid: scu.statements[0] for scu in scus}
    asked = judge.odds([(row["text"], labels[row["scu_uid"]]) for row in said.verdicts])
    sentences = zip(asked, (row["label"] == "positive" for row in said.verdicts), strict=True)
    return [np.array([*each], float).reshape(-1, 2) for each in (summaries, sentences)]


def _fit(table: Array) -> Calibration | None:
    odds, yes = table.T
    if min(yes.sum(), len(yes) - yes.sum()) < _LEAST_OF_EACH:
        return None
    intercept, slope = regress(("slope",), odds[:, None], yes, 1 - yes).values()
    return Calibration(intercept, slope, best_threshold(intercept + slope * odds, yes, 1 - yes))


def _held_out(parts: Sequence[Array]) -> dict[str, float]:
    others = (np.concatenate([*parts[:n], *parts[n + 1 :]]) for n in range(len(parts)))
    fitted = zip(map(_fit, others), parts, strict=True)
    chances = np.concatenate([(own or Calibration()).chances(part[:, 0]) for own, part in fitted])
    odds, yes = np.concatenate(parts).T
    figures = (
        average_precision_score(yes, chances),
        log_loss(yes, chances),
        log_loss(yes, expit(odds)),
    )
    return {name: round(float(each), 4) for name, each in zip(COLUMNS[2:], figures, strict=True)}
