"""Fits `linker.json` and `support.json` in `corpusdb/labelling/`.

Pyramids of several references get their weights from DUC 2006's judged pairs, and the rest from
every other topic of SPARK. A summary's sources come from SourceSum, and their support from QAGS.
`benchmarks.links` reports on other data, and `benchmarks.tracing` fits again for each fold.
"""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import shared, spark
from benchmarks.claims import Labelled, Read, examples, fit, fit_links, fit_sources, source_tables
from corpusdb import Corpus
from corpusdb.db.database import Database
from corpusdb.judges.choice import make_judge
from corpusdb.judges.judge import Claims, Judge, fingerprints
from corpusdb.judges.regression.weights import Weights
from corpusdb.judges.spec import JudgeSpec
from corpusdb.labelling.linker import WEIGHTS as LINKER
from corpusdb.labelling.linker import Linker, best_of
from corpusdb.labelling.tracer import WEIGHTS as SUPPORT
from corpusdb.labelling.tracer import Tracer
from corpusdb.matching.records import Sentence
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.selection import docset_rows, select_docsets
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.records import TargetPyramid


class Judged(NamedTuple):
    """A docset, and people's verdict on each sentence and SCU: 1, 0, or NaN for none."""

    name: str
    sentences: list[Sentence]
    pyramid: TargetPyramid
    truth: NDArray[np.float64]


def judged_docsets(file: Path) -> Iterator[Judged]:
    people = spark.Spark()
    with Database(str(file)).read() as connection:
        for docset in select_docsets(connection):
            sentences = load_sentences(connection, docset.id)
            pyramid, name = load_gold_standard(connection, docset.id).pyramid, docset.docset
            if name in people.chosen_on:
                marked = people.marked(name, (each.text for each in sentences))
                truth = [[float(scu.uid in own) for scu in pyramid.scus] for own in marked]
            elif rows := docset_rows(connection, "sentence_pair", docset, [], shared.IS_JUDGED):
                said = {(r["sentence_id"], r["scu_uid"]): r["label"] == "positive" for r in rows}
                truth = [[said.get((s.id, u.uid), np.nan) for u in pyramid.scus] for s in sentences]
            else:
                continue
            yield Judged(name, sentences, pyramid, np.array(truth, float))


def _judge(name: str) -> Judge:
    return make_judge(JudgeSpec((name,)), [])


def fit_linker() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Corpus(file := Path(folder, "both.db")).build(shared.DUC[0], spark.UNITS)
        docsets = list(judged_docsets(file))
    tables = defaultdict[str, list[Labelled]](list)
    for linker in map(Linker, map(_judge, ("lexical", "embedding"))):
        for _, sentences, pyramid, truth in docsets:
            texts, documents = [s.text for s in sentences], [s.document_id for s in sentences]
            judged = linker.judged(texts, Claims(pyramid, (), fingerprints(pyramid, ())))
            columns, seen = linker.features(judged, texts, documents, pyramid), ~np.isnan(truth)
            own = {name: np.broadcast_to(each, seen.shape)[seen] for name, each in columns.items()}
            tables[linker.case(pyramid)].append(Labelled(own, truth[seen]))
    fitted = {case: fit_links(own) for case, own in sorted(tables.items())}
    _write(
        LINKER,
        {k: {**own, "threshold": at} for k, (own, at) in fitted.items()}
        | _summaries()
        | _any_source(docsets),
    )


def _any_source(docsets: Sequence[Judged]) -> dict[str, Weights]:
    """Return the weights of whether any document has an SCU. Another topic's stand for none."""
    fitted, topics = {}, [each for each in docsets if each.pyramid.has_single_wordings]
    for linker in map(Linker, map(_judge, ("lexical", "embedding"))):
        tables = []
        for (_, sentences, own, truth), other in zip(topics, [*topics[1:], topics[0]], strict=True):
            texts, documents = [s.text for s in sentences], [s.document_id for s in sentences]
            both = own._replace(scus=own.scus + other.pyramid.scus)
            judged = np.zeros((len(texts), len(both.scus)))
            best = best_of(linker.features(judged, texts, documents, both))
            has_any = np.pad(truth.max(axis=0), (0, len(other.pyramid.scus)))
            tables.append(Labelled({name: each[0] for name, each in best.items()}, has_any))
        fitted[f"{linker.case(own)}, any source"] = fit(tables)
    return fitted


def _summaries() -> dict[str, Weights]:
    fitted, listed = dict[str, Weights](), list(examples("sourcesum"))
    for linker in map(Linker, map(_judge, ("lexical", "embedding"))):
        weights, any_source, threshold = fit_sources(source_tables(linker, listed))
        fitted[linker.case()] = {**weights, "threshold": threshold}
        fitted[f"{linker.case()}, any source"] = any_source
    return fitted


def fit_support() -> None:
    tracers = {name: Tracer(_judge(name)) for name in ("embedding", "entailment")}
    fitted = {
        name: fit([Read.of(tracer, each, each.summary).table for each in examples("qags")])
        for name, tracer in tracers.items()
    }
    _write(SUPPORT, fitted)


def _write(file: Path, weights: object) -> None:
    file.write_text(json.dumps(weights, indent=1) + "\n")


def main() -> None:
    fit_linker()
    fit_support()


if __name__ == "__main__":
    main()
