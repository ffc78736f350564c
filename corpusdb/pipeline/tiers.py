"""Chooses the parts and coefficients with which `auto` runs."""

import os
from pathlib import Path

from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.metrics.auto import TIERS, Coefficients
from corpusdb.metrics.auto_model import read_model
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import Basis
from corpusdb.text import embedding, entailment
from corpusdb.text.similarity import describe

_MODELS = {"embedding": embedding.MODEL, "entailment": entailment.MODEL}


def default_similarity(warnings: list[str]) -> str:
    """`embedding`, unless its extra is not installed."""
    try:
        embedding.MODEL.require_modules()
    except MissingPartError as error:
        warnings.append(f"using --similarity lexical, which agrees less with people: {error}")
        return "lexical"
    return "embedding"


def choose_tier(similarity: str | None, wants_entailment: bool | None, warnings: list[str]) -> str:
    """What was asked for must be there. What was left open is the best that is."""
    similarity = similarity or ("embedding" if wants_entailment else default_similarity(warnings))
    if describe(similarity) == "adw":
        raise CorpusError("auto has no features from adw; give --similarity embedding or lexical")
    if similarity == "lexical":
        if wants_entailment:
            raise CorpusError("--entailment builds on --similarity embedding; leave one out")
        return "lexical"
    embedding.MODEL.paths()
    if wants_entailment is False:
        return "embedding"
    try:
        entailment.MODEL.paths()
    except MissingPartError as error:
        if wants_entailment or os.getenv(entailment.MODEL.variable):
            raise
        warnings.append(f"going on with --no-entailment, which agrees less with people: {error}")
        return "embedding"
    return "entailment"


def pretrained_of(tier: str) -> dict[str, str]:
    """The name of each pretrained model that a tier runs."""
    return {part: _MODELS[part].name for part in TIERS[1 : TIERS.index(tier) + 1]}


class AutoSetup:
    """A tier, and coefficients that were not fitted on the docset at hand."""

    def __init__(self, similarity: str | None, entails: bool | None, file: Path | None) -> None:
        self.warnings: list[str] = []
        self._model = model = read_model(file)
        if "embedding" not in model.tiers and not entails:
            similarity = similarity or "lexical"
        if "entailment" not in model.tiers:
            entails = bool(entails)
        self.tier = choose_tier(similarity, entails, self.warnings)
        if self.tier not in model.tiers:
            raise CorpusError(f"{file}: was fitted without {self.tier}; run `corpusdb fit` with it")
        parts = pretrained_of(self.tier)
        for part, name in parts.items():
            if name != (fitted := model.pretrained.get(part)):
                self.warnings.append(
                    f"the coefficients were fitted with {fitted}, not {name}; if that is another"
                    " model, refit them with `corpusdb fit`"
                )
        self.settings = {
            "similarity": parts.get("embedding", "lexical"),
            "entailment": parts.get("entailment", "none"),
            "coefficients": model.name,
        }

    def coefficients(self, docset: str) -> Coefficients:
        return self._model.tiers[self.tier][self._model.fold_of(docset)]

    def signature(self, docset: str, basis: Basis) -> str:
        is_held_out = bool(self._model.fold_of(docset))
        return signature(
            "auto", **self.settings, **{"out-of-fold": is_held_out}, pyramid=basis.maker
        )
