"""Computes each sentence's features for the π models, from the documents and the topic alone."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, text

from corpusdb.checksums import checksum
from corpusdb.db import schema as db
from corpusdb.db.batch import Batch
from corpusdb.errors import MissingPartError
from corpusdb.metrics.comparer import find_parser
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.needs import BODY_SENTENCES
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.docset.staleness import has_candidates, require_unchanged
from corpusdb.pipeline.engine.runs import Run
from corpusdb.pipeline.engine.steps import Step
from corpusdb.pipeline.summarize.background import BackgroundCorpus
from corpusdb.pipeline.summarize.candidates import load_body
from corpusdb.records import Candidate, Proposition
from corpusdb.signature import signature
from corpusdb.summarize.best_features import EXTRA_FEATURES, extra_features
from corpusdb.summarize.features import (
    SENTENCE_FEATURES,
    Described,
    SourceSentence,
    eligible,
    sentence_features,
)
from corpusdb.summarize.terms import Background
from corpusdb.text.models import embedding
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
        name = embedding.MODEL.signature if self.embeds else "none"
        return {"parser": self.parser_name, "embedding": name, "background": self.background}


def choose_features(
    embeds: bool | None, similarity: str | None, background: str | None, warnings: list[str]
) -> FeatureSetup:
    """Return the setup that the options ask for. An embedding that is asked for must be there."""
    if embeds or (embeds is None and similarity != "lexical"):
        try:
            embedding.MODEL.require_modules()
        except MissingPartError as error:
            if embeds:
                raise
            warnings.append(f"going on without the embedding features of pi-best: {error}")
        else:
            embeds = bool(embedding.MODEL.paths())
    return FeatureSetup(*find_parser(warnings), bool(embeds), background)


def features_like(settings: Mapping[str, Any], warnings: list[str]) -> FeatureSetup:
    """Return the setup that is nearest to a model's settings, with a warning if it differs."""
    wanted = None if settings["embedding"] != "none" else False
    setup = choose_features(wanted, None, settings["background"], warnings)
    if settings["parser"] == "none":
        setup = setup._replace(parser=None, parser_name="none")
    for part, name in setup.settings.items():
        # Models of release 0.5.0 name no revision.
        if settings[part] not in (name, name and str(name).partition("@")[0]):
            warnings.append(
                f"the model was fitted with the {part} {settings[part]}, not {name}; install that,"
                " or run `corpusdb generate` and `corpusdb train` again"
            )
    return setup


def describe(
    sentences: Sequence[SourceSentence], topic: str, background: Background, setup: FeatureSetup
) -> Described:
    """Return the sentences with every feature, to six decimals. Those not yet parsed are parsed."""
    new = sorted({sentence.text for sentence in sentences if not sentence.propositions})
    parsed = dict(zip(new, propositions_of(new, setup.parser), strict=True))
    whole = [
        s if s.propositions else s._replace(propositions=tuple(p.text for p in parsed[s.text]))
        for s in sentences
    ]
    embed = load_embedding().vectors if setup.embeds else None
    found = sentence_features(whole, background) | extra_features(whole, topic, background, embed)
    return Described(whole, {name: values.round(6) for name, values in found.items()}, topic)


class _Loaded(NamedTuple):
    candidates: list[Candidate]
    describe: Callable[[], Described]


class FeatureStep(Step[_Loaded, Described]):
    """Gives docsets features, unless theirs are of this setup, topic and background."""

    title = "Computing features"
    needs = (BODY_SENTENCES,)
    run: Run

    def __init__(self, setup: FeatureSetup) -> None:
        self._setup, self.run = setup, Run("features", setup.settings)

    def signatures(self, connection: Connection, docsets: Sequence[StoredDocset]) -> dict[int, str]:
        self._corpus = BackgroundCorpus(connection, self._setup.background)
        shown = {**self._setup.settings, "background": self._setup.background or "other-docsets"}
        inputs = {
            d.id: checksum(self._corpus.checksum, topic_of(connection, d.id)) for d in docsets
        }
        self._signatures = {
            k: signature("features", **shown, inputs=v[:12]) for k, v in inputs.items()
        }
        return self._signatures

    def load(self, connection: Connection, docset: StoredDocset) -> _Loaded:
        title, statement = topic_of(connection, docset.id)
        candidates, sentences = _sentences(connection, docset, title, self._setup)
        texts = [statement, *(candidate.text for candidate in candidates)]
        background = self._corpus.for_texts(connection, texts, docset.id)
        return _Loaded(candidates, partial(describe, sentences, statement, background, self._setup))

    @staticmethod
    def compute(loaded: _Loaded) -> Described:
        return loaded.describe()

    def store(self, batch: Batch, docset: StoredDocset, loaded: _Loaded, result: Described) -> None:
        connection, candidates = batch.connection, loaded.candidates
        # The checksum is only a mark: without one, a run counts as people's labels.
        gold = load_gold_standard(connection, docset.id)
        require_unchanged(connection, docset, gold, has_candidates(connection, docset, candidates))
        signed = self._signatures[docset.id]
        key = self.run.add(connection, docset.id, basis=gold.checksum, signature=signed)
        columns = {
            name: values.astype(int if name in _WHOLE else float).tolist()
            for name, values in result.features.items()
        }
        columns["is_eligible"] = eligible([candidate.text for candidate in candidates])
        for number, candidate in enumerate(candidates):
            row = dict.fromkeys((*SENTENCE_FEATURES, *EXTRA_FEATURES))
            row |= {name: values[number] for name, values in columns.items()}
            batch.add_keyed(db.sentence_feature, **key, sentence_id=candidate.ids[0], **row)


def topic_of(connection: Connection, docset: int) -> tuple[str, str]:
    """Return a docset's title, and its title with its narrative."""
    query = select(db.topic.c.title, db.topic.c.narrative).join_from(db.docset, db.topic)
    title, narrative = connection.execute(query.where(db.docset.c.id == docset)).first() or ("", "")
    return title or "", f"{title or ''} {narrative or ''}".strip()


def _sentences(
    connection: Connection, docset: StoredDocset, title: str, setup: FeatureSetup
) -> tuple[list[Candidate], list[SourceSentence]]:
    # Only to save parsing again, so only where the parser made all that `ap` stored.
    signed = signature("propositions", parser=setup.parser_name, imports="none")
    parsed: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    for passage, *parts in connection.execute(_PARSED, {**docset._asdict(), "signature": signed}):
        parsed[passage] += (Proposition(*parts).text,)

    candidates, sentences = load_body(connection, docset, title)
    return candidates, [each._replace(propositions=parsed[each.text]) for each in sentences]
