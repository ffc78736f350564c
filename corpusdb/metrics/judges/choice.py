"""Chooses the judge and coefficients that a command's options and the installed extras allow."""

import os
from functools import partial
from pathlib import Path

from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.metrics.judges import JUDGES
from corpusdb.metrics.judges.judge import MakeJudge
from corpusdb.metrics.judges.model_file import read_model
from corpusdb.metrics.judges.regression import Coefficients
from corpusdb.metrics.signature import signature
from corpusdb.text.models import embedding, entailment
from corpusdb.text.similarity import describe


def default_similarity(warnings: list[str]) -> str:
    """Return `embedding`, or else `lexical` with a warning if its extra is not installed."""
    try:
        embedding.MODEL.require_modules()
    except MissingPartError as error:
        warnings.append(f"using --similarity lexical, which agrees less with people: {error}")
        return "lexical"
    return "embedding"


def choose_tier(similarity: str | None, wants_entailment: bool | None, warnings: list[str]) -> str:
    """Return the judge that the options name, which must be installed, or the best that is."""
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
        entailment.MODEL.require_modules()
    except MissingPartError as error:
        if wants_entailment or os.getenv(entailment.MODEL.variable):
            raise
        warnings.append(f"going on with --no-entailment, which agrees less with people: {error}")
        return "embedding"
    try:
        entailment.MODEL.paths()
    except MissingPartError as error:
        raise MissingPartError(f"{error}; --no-entailment does without it") from error
    return "entailment"


def choose_device(device: str | None, tier: str, warnings: list[str]) -> str | None:
    """Return the device that the options name for a tier's judge, checked."""
    if device and tier == "entailment":
        return entailment.check_device(device)
    if device and device.lower() != "cpu":
        warnings.append(f"--device {device} is for the entailment model, which is not used here")
    return None


def pretrained_of(tier: str) -> dict[str, str]:
    """Return the name of each pretrained model that a tier's judge runs."""
    return {part: model.name for part, model in JUDGES[tier].pretrained.items()}


class JudgeChoice:
    """A judge, and its coefficients for each docset."""

    def __init__(
        self,
        similarity: str | None,
        entails: bool | None,
        file: Path | None,
        device: str | None = None,
    ) -> None:
        self.warnings: list[str] = []
        self._model = model = read_model(file)
        if "embedding" not in model.tiers and not entails:
            similarity = similarity or "lexical"
        if "entailment" not in model.tiers:
            entails = bool(entails)
        self.tier = choose_tier(similarity, entails, self.warnings)
        if self.tier not in model.tiers:
            raise CorpusError(f"{file}: was fitted without {self.tier}; run `corpusdb fit` with it")
        self.device = choose_device(device, self.tier, self.warnings)
        self.knows_precedents = any(each.precedents for each in model.tiers[self.tier])
        for part, used in JUDGES[self.tier].pretrained.items():
            if used.name != (fitted := model.pretrained.get(part)):
                self.warnings.append(
                    f"the coefficients were fitted with {fitted}, not {used.name}; if that is"
                    f" another model, name it in {used.variable}, or refit with `corpusdb fit`"
                )
        self.settings = {**JUDGES[self.tier].signature(), "coefficients": model.name}

    def coefficients(self, docset: str, tier: str | None = None) -> Coefficients:
        """Return coefficients that were not fitted on this docset. `tier` may be a lower one."""
        return self._model.tiers[tier or self.tier][self._model.fold_of(docset)]

    def maker(self, docset: str, tier: str | None = None) -> MakeJudge:
        """Return what makes a judge with them for any pyramid. It can be sent to a worker."""
        own = self.coefficients(docset, tier)
        return partial(JUDGES[tier or self.tier], coefficients=own, device=self.device)

    def signature(self, docset: str, maker: str, **more: object) -> str:
        """Return the signature of a docset's results. `maker` says who made its pyramid."""
        fold = {"out-of-fold": bool(self._model.fold_of(docset))}
        return signature("auto", **self.settings, **more, **fold, pyramid=maker)
