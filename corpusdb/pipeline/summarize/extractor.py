"""Trains the extractor on a corpus's sentence labels, and summarizes with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from sqlalchemy import Connection, select, text, update

from corpusdb import __version__
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import load_gold_standard, load_reference_texts
from corpusdb.pipeline.docset.held_out import stored_sides, trainable
from corpusdb.pipeline.docset.selection import StoredDocset, select_docsets
from corpusdb.pipeline.docset.staleness import DOCUMENTS_ONLY
from corpusdb.pipeline.docset.topic_groups import shuffle_key, topic_groups
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.workers import on_one_core
from corpusdb.pipeline.summarize.candidates import limit_of, load_body
from corpusdb.pipeline.summarize.extracting import Extraction, ExtractStep
from corpusdb.pipeline.summarize.features import topic_of
from corpusdb.pipeline.summarize.learner import Learner, Ready, Taught
from corpusdb.pipeline.summarize.models import TrainedModel, list_models, store_folds
from corpusdb.pipeline.summarize.training_views import quoted_view
from corpusdb.pipeline.summarize.workload import SearchOptions, Workload
from corpusdb.summarize import extractor_fitting as fitting
from corpusdb.summarize.extractor import Extractor
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.nested import Fitted
from corpusdb.summarize.problem import Solution
from corpusdb.text.words import single_spaced, text_sha256

NAME = "extractor"
_KINDS = {
    "people": needs.LABELS._replace(
        remedy="annotate peers, or correct labels in `corpusdb review`"
    ),
    "model": needs.MODEL_LABELS,
    "oracle": needs.REFERENCES,
}
_COLUMNS = (
    *("document_position", "position", "document", "text", "title", "is_headline"),
    *("label", "label_source", "model_score", "oracle"),
)
_MOST_ROWS, _MOST_CHOSEN_ON = 1_500_000, 500
_ONE_IN = 10
"""With no validation split, one topic in this many is set aside to choose the settings."""


class ExtractorLearner(Learner):
    view = "sentence_example"

    def train(self, work: Workload, view: str, labels: Sequence[str], newest: bool) -> Taught:
        with work.database.read() as connection:
            quoted = quoted_view(
                connection, view, ("dataset", "docset", *_COLUMNS), NAME, self.view
            )
            docsets = trainable(connection, work.docsets, work.warnings)
            kinds, docsets = _labelled(connection, docsets, labels)
            topics, chosen_on = _set_aside(connection, work, docsets)
            taught = list[StoredDocset]()
            lessons = _lessons(connection, work, quoted, topics, kinds, labels, taught)
            model = on_one_core(partial(fitting.fit, lessons, kinds))
            model = fitting.with_settings(model, _with_references(connection, chosen_on))
            stored = [each for each in list_models(connection) if each.system == NAME]
        digest = text_sha256(data := model.to_json())[:12]
        settings: dict[str, object] = {"system": NAME, "view": view, "version": __version__}
        settings["labels"] = list(model.word_weights)
        settings |= {"weights": digest, "sentences": model.sentences, "seed": work.options.seed}
        if not (stored and stored[0].settings == settings):
            with work.database.write() as connection:
                run, batch = Run("train", settings), Batch(connection)
                stored = [TrainedModel(run.begin(connection), NAME, settings)]
                for docset in taught:
                    run.queue(batch, docset.id, DOCUMENTS_ONLY, digest)
                batch.flush()
                choice: dict[str, object] = {"sentences": model.sentences, "overlap": model.overlap}
                shown = Fitted(None, fitting.weightiest(model), choice)
                store_folds(connection, stored[0].id, NAME, [], [shown], {})
                connection.execute(
                    update(db.learned_model).filter_by(run_id=run.id).values(data=data)
                )
                run.finish(connection)
        used = set(taught)
        return Taught(stored[0], len(taught), sum(not used.isdisjoint(each) for each in topics))

    def step(self, work: Workload, model: TrainedModel) -> ExtractStep:
        with work.database.read() as connection:
            model.folds(connection, work.docsets, work.warnings)
            return ExtractorStep(work, self.ready(connection, model, (), work.warnings))

    def ready(
        self, connection: Connection, model: TrainedModel, texts: Sequence[str], warnings: list[str]
    ) -> Ready:
        return _ready(Extractor.from_json(stored_data(connection, model)), model.id)


def stored_data(connection: Connection, model: TrainedModel) -> str:
    """Return a stored extractor, as its file holds it."""
    return str(connection.scalar(select(db.learned_model.c.data).filter_by(run_id=model.id)))


def read_extractor(path: Path) -> Ready:
    """Return the model in a file that `train --to` wrote."""
    remedy = "give the number of a stored model, or a file from `corpusdb train --to FILE.json`"
    try:
        model = Extractor.from_json(path.read_bytes())
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}; {remedy}") from error
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise CorpusError(f"{path}: is not a whole extractor; {remedy}") from error
    return _ready(model, f"file-{text_sha256(model.to_json())[:8]}")


def _ready(model: Extractor, name: object) -> Ready:
    return Ready(NAME, {"model": name}, partial(_summarize, model), model.sentences)


def _summarize(
    model: Extractor,
    sentences: Sequence[SourceSentence],
    _: str,
    limit: int,
    options: SearchOptions,
) -> Solution:
    return model.summarize(sentences, limit_of(sentences, limit, bool(options.sentences)))


class ExtractorStep(ExtractStep):
    """Summarizes at the model's own length, unless the options or the docsets give a limit."""

    def __init__(self, work: Workload, ready: Ready) -> None:
        if not (work.options.words or work.options.sentences or work.has_word_limits):
            work.options = replace(work.options, sentences=ready.sentences)
        super().__init__(work, "summarize", NAME, ready.settings)
        self._ready = ready

    def extraction(self, connection: Connection, docset: StoredDocset) -> Extraction:
        title, work = topic_of(connection, docset.id)[0], self.work
        candidates, sentences = load_body(connection, docset, title)
        search = partial(self._ready.summarize, sentences, "", work.limits[docset], work.options)
        return Extraction(
            load_gold_standard(connection, docset.id), candidates, search, sentences, []
        )


def _labelled(
    connection: Connection, docsets: Sequence[StoredDocset], asked: Sequence[str]
) -> tuple[list[str], list[StoredDocset]]:
    """Return the kinds of label to learn from, and the docsets that have any of them."""
    kinds, holders = list[str](), set[StoredDocset]()
    for kind in sorted({*asked} - {*_KINDS}):
        raise CorpusError(f"--labels is {kind!r}; choose among {', '.join(_KINDS)}")
    for kind, need in _KINDS.items():
        own = needs.having(connection, docsets, need) if kind in (asked or _KINDS) else []
        if not own and (kind in asked or (kind == "oracle" and not (asked or kinds))):
            raise CorpusError(f"no chosen docset to train on has {need.what}; {need.remedy}")
        kinds, holders = kinds + [kind] * bool(own), holders.union(own)
    return kinds, [each for each in docsets if each in holders]


def _set_aside(
    connection: Connection, work: Workload, docsets: Sequence[StoredDocset]
) -> tuple[list[list[StoredDocset]], list[StoredDocset]]:
    """Return the topics to learn from, shuffled, and the docsets to choose the settings on."""

    def shuffled(docset: StoredDocset) -> bytes:
        return shuffle_key(docset, work.options.seed)[1]

    topics = sorted(topic_groups(connection, docsets), key=lambda topic: shuffled(topic[0]))
    sides = stored_sides(connection)
    near = select_docsets(connection, datasets={each.dataset for each in docsets})
    chosen_on = [each for each in near if "validation" in str(sides[each.id]).split("_")]
    if not chosen_on:
        count = min(len(topics) // _ONE_IN, _MOST_CHOSEN_ON)
        # A few topics are too few to spare one.
        chosen_on, topics = [d for t in topics[:count] or topics for d in t], topics[count:]
    chosen_on = needs.having(connection, chosen_on, needs.BODY_SENTENCES, needs.REFERENCES)
    return topics, sorted(chosen_on, key=shuffled)[:_MOST_CHOSEN_ON]


def _with_references(
    connection: Connection, docsets: Sequence[StoredDocset]
) -> Iterator[tuple[list[SourceSentence], list[str]]]:
    for docset in docsets:
        if references := [each.text for each in load_reference_texts(connection, docset.id)]:
            yield load_body(connection, docset, topic_of(connection, docset.id)[0])[1], references


def _lessons(
    connection: Connection,
    work: Workload,
    view: str,
    topics: Sequence[Sequence[StoredDocset]],
    kinds: Sequence[str],
    asked: Sequence[str],
    taught: list[StoredDocset],
) -> Iterator[fitting.Lesson]:
    """Yield each docset's rows, one docset at a time, and add it to `taught`."""
    query = text(
        f"SELECT {', '.join(_COLUMNS)} FROM {view} WHERE dataset = :dataset AND docset = :docset"
    )
    docsets, count, found = [d for topic in topics for d in topic], 0, set[str]()
    for number, docset in enumerate(docsets):
        if count >= _MOST_ROWS:
            work.warnings.append(
                f"learned from {number:,} of {len(docsets):,} docsets, drawn at random, which have"
                f" the limit of {_MOST_ROWS:,} sentences"
            )
            break
        work.runner.progress("Reading labels", number, len(docsets))
        rows = sorted(connection.execute(query, docset._asdict()), key=lambda row: row[:2])
        headlines = {row.document: row.text for row in rows if row.is_headline}
        if not (rows := [row for row in rows if not row.is_headline]):
            continue
        language = work.language(docset)
        sentences = [
            SourceSentence(
                document,
                position - (document in headlines),
                single_spaced(words),
                headlines.get(document, title or ""),
                language=language,
            )
            for _, position, document, words, title, *_ in rows
        ]
        *_, label, source, score, oracle = zip(*rows, strict=True)
        people, model, greedy = (np.array(each, float) for each in (label, score, oracle))
        # As a share of the docset's best, since a longer reference has more to find.
        model /= np.nan_to_num(model).max() or 1
        if "oracle" in kinds and np.isnan(greedy).all():
            references = [each.text for each in load_reference_texts(connection, docset.id)]
            greedy = fitting.oracle_labels(sentences, references)
        labels = {"people": people, "model": model, "oracle": greedy}
        # A person's verdict overrules the other labels of its sentence.
        is_corrected = (np.array(source) == "corrected") & ~np.isnan(people) & ("people" in kinds)
        labels = {kind: np.where(is_corrected, people, labels[kind]) for kind in kinds}
        found.update(kind for kind in kinds if not np.isnan(labels[kind]).all())
        taught.append(docset)
        count += len(rows)
        yield fitting.Lesson(sentences, labels)
    work.runner.progress("Reading labels", len(docsets), len(docsets))
    for kind in (kind for kind in kinds if kind not in found and (kind in asked or not found)):
        raise CorpusError(f"the rows to train on have no {_KINDS[kind].what}; give other --labels")
