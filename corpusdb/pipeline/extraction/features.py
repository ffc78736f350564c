"""The features step. It reads documents and topics: no pyramid, reference or label."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import MissingPartError
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import load_basis
from corpusdb.pipeline.edges import find_parser
from corpusdb.pipeline.extraction.background import BackgroundCorpus
from corpusdb.pipeline.extraction.units import Unit, load_body, require_same
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.read import checksum
from corpusdb.pipeline.runs import Run
from corpusdb.pipeline.selection import Chosen
from corpusdb.pipeline.steps import Share
from corpusdb.records import Proposition
from corpusdb.summarize.best_features import EXTRA_FEATURES, extra_features
from corpusdb.summarize.features import (
    SENTENCE_FEATURES,
    Described,
    SourceSentence,
    eligible,
    sentence_features,
)
from corpusdb.summarize.terms import Background
from corpusdb.text import embedding
from corpusdb.text.propositions import propositions_of
from corpusdb.text.similarity import load_embedding

_WHOLE = ("length", "sentence_position", "propositions")
_PARSED = text(
    "SELECT passage, subject, predicate, object FROM passage_proposition WHERE dataset = :dataset"
    " AND docset = :docset AND signature = :signature AND scu_uid IS NULL ORDER BY proposition_id"
)


class FeatureSetup(NamedTuple):
    """How features are computed. A model needs them as they were when it was fitted."""

    parser: Path | None
    parser_name: str
    embeds: bool
    background: str | None

    @property
    def settings(self) -> dict[str, object]:
        name = embedding.MODEL.name if self.embeds else "none"
        return {"parser": self.parser_name, "embedding": name, "background": self.background}


def choose_features(
    embeds: bool | None, similarity: str | None, background: str | None, warnings: list[str]
) -> FeatureSetup:
    """An embedding that was asked for must be there. `lexical` promises no download."""
    if embeds or (embeds is None and similarity != "lexical"):
        try:
            embedding.MODEL.paths()
            embeds = True
        except MissingPartError as error:
            if embeds:
                raise
            warnings.append(f"going on without the embedding features of pi-best: {error}")
    return FeatureSetup(*find_parser(warnings), bool(embeds), background)


def features_like(settings: Mapping[str, Any], warnings: list[str]) -> FeatureSetup:
    """The setup that is nearest to a model's."""
    wanted = None if settings["embedding"] != "none" else False
    setup = choose_features(wanted, None, settings["background"], warnings)
    if settings["parser"] == "none":
        setup = setup._replace(parser=None, parser_name="none")
    for part, name in setup.settings.items():
        if name != settings[part]:
            warnings.append(
                f"the model was fitted with the {part} {settings[part]}, not {name}; install that,"
                " or run `corpusdb generate` and `corpusdb train` again"
            )
    return setup


def describe(
    sentences: Sequence[SourceSentence], topic: str, background: Background, setup: FeatureSetup
) -> Described:
    """Every feature, to six decimals. Sentences that have no propositions yet are parsed."""
    new = sorted({sentence.text for sentence in sentences if not sentence.propositions})
    parsed = dict(zip(new, propositions_of(new, setup.parser), strict=True))
    whole = [
        s if s.propositions else s._replace(propositions=tuple(p.text for p in parsed[s.text]))
        for s in sentences
    ]
    embed = load_embedding().vectors if setup.embeds else None
    found = sentence_features(whole, background) | extra_features(whole, topic, background, embed)
    return Described(whole, {name: values.round(6) for name, values in found.items()}, topic)


def store_features(work: Work, setup: FeatureSetup) -> None:
    """Give the docsets features, unless theirs are of this setup, topic and background."""
    run, chosen = Run("features", setup.settings), {docset.id: docset for docset in work.docsets}
    with work.database.write() as connection:
        corpus = BackgroundCorpus(connection, setup.background)
        topics = {key: _topic(connection, key) for key in chosen}
        shown = {**setup.settings, "background": setup.background or "other-docsets"}
        signatures = {
            key: signature("features", **shown, inputs=checksum(corpus.checksum, topic)[:12])
            for key, topic in topics.items()
        }
        run.forget_unless(connection, signatures)
        todo = [chosen[key] for key in run.start(connection, list(chosen))]

    def prepare(connection: Connection, docset: Chosen) -> Share:
        title, statement = topics[docset.id]
        units, sentences = _sentences(connection, docset, title, setup)
        texts = [statement, *(unit.text for unit in units)]
        background = corpus.for_texts(connection, texts, docset.id)

        def store(connection: Connection, found: Described) -> None:
            # The basis is only a mark: without one, a run counts as people's labels.
            basis = load_basis(connection, docset.id)
            require_same(connection, docset, basis, units)
            marks = {"basis": basis.checksum, "signature": signatures[docset.id]}
            _store(Batch(connection), run.add(connection, docset.id, **marks), units, found)

        return Share(partial(describe, sentences, statement, background, setup), store)

    work.each_docset("Computing features", todo, prepare, run)


def _topic(connection: Connection, docset: int) -> tuple[str, str]:
    query = select(db.topic.c.title, db.topic.c.narrative).join_from(db.docset, db.topic)
    title, narrative = connection.execute(query.where(db.docset.c.id == docset)).first() or ("", "")
    return title or "", f"{title or ''} {narrative or ''}".strip()


def _sentences(
    connection: Connection, docset: Chosen, title: str, setup: FeatureSetup
) -> tuple[list[Unit], list[SourceSentence]]:
    # Only to save parsing again, so only where the parser made all that `ap` stored.
    signed = signature("propositions", parser=setup.parser_name, imports="none")
    parsed: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    for passage, *parts in connection.execute(_PARSED, {**docset._asdict(), "signature": signed}):
        parsed[passage] += (Proposition(*parts).text,)

    units, sentences = load_body(connection, docset, title)
    return units, [own._replace(propositions=parsed[own.text]) for own in sentences]


def _store(
    batch: Batch, key: Mapping[str, object], units: Sequence[Unit], found: Described
) -> None:
    columns = {
        name: values.astype(int if name in _WHOLE else float).tolist()
        for name, values in found.features.items()
    }
    columns["is_eligible"] = eligible([unit.text for unit in units])
    for number, unit in enumerate(units):
        row = dict.fromkeys((*SENTENCE_FEATURES, *EXTRA_FEATURES))
        row |= {name: values[number] for name, values in columns.items()}
        batch.add_link(db.sentence_feature, **key, sentence_id=unit.ids[0], **row)
    batch.flush()
