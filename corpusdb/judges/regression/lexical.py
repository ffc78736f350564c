"""Implements `--judge lexical`, which counts shared words and letters, and needs no download."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from corpusdb.errors import CorpusError
from corpusdb.judges.judge import Array, Claims, Explainer, Judge
from corpusdb.judges.regression.coefficient_file import read_coefficients
from corpusdb.judges.regression.finder import RegressionFinder
from corpusdb.judges.regression.precedents import AnnotatedPeers
from corpusdb.judges.regression.weights import Coefficients
from corpusdb.judges.spec import JudgeSpec
from corpusdb.records import Match
from corpusdb.text.models.pretrained import Pretrained


class LexicalJudge(Judge):
    """The plainest regression judge. The other two add pretrained models to it."""

    tier: ClassVar[str] = "lexical"
    """The judge's name in a file of coefficients."""
    pretrained: ClassVar[Mapping[str, Pretrained]] = {}
    """The pretrained models that the judge runs, by the part that each plays."""
    takes: ClassVar[Collection[str]] = ("fitted",)
    sentences_a_second, checks_support = 2_000, False

    def __init__(self, spec: JudgeSpec) -> None:
        super().__init__(spec)
        self._file = file = read_coefficients(spec.fitted)
        if self.tier not in file.tiers:
            raise CorpusError(
                f"{spec.fitted}: was fitted without {self.tier}; run `corpusdb fit` with it"
            )
        self.reads_precedents = any(each.precedents for each in file.tiers[self.tier])
        used = {part: model.signature for part, model in self.pretrained.items()}
        self.settings = {
            "similarity": used.get("embedding", "lexical"),
            "entailment": used.get("entailment", "none"),
            "coefficients": file.name,
        }
        for part, model in self.pretrained.items():
            fitted, now = file.pretrained.get(part), model.name
            if spec.fitted and part in file.revisions:
                fitted, now = f"{fitted}@{file.revisions[part]}", model.signature
            else:
                self.warnings += model.warnings()
            if fitted != now:
                self.warnings.append(
                    f"the coefficients were fitted with {fitted}, not {now}; if that is"
                    f" another model, name it in {model.variable}, or refit with `corpusdb fit`"
                )

    @classmethod
    def suits(cls, spec: JudgeSpec) -> bool:
        return not spec.fitted or cls.tier in read_coefficients(spec.fitted).tiers

    def support(self, texts: Sequence[str], claims: Claims) -> Array:
        return self.finder(claims).in_sentences(texts)

    def finder(self, claims: Claims) -> RegressionFinder:
        return RegressionFinder(self, claims, self.coefficients(claims), self.tier)

    def coefficients(self, claims: Claims) -> Coefficients:
        """Return the coefficients from all docsets, or those that never saw a held-out docset."""
        return self._file.tiers[self.tier][self._file.fold_of(claims.held_out)]

    def explainer(self, claims: Claims) -> Explainer:
        is_used = self.coefficients(claims).precedents
        peers = AnnotatedPeers(claims.pyramid, claims.precedents if is_used else ())
        columns = {scu.uid: column for column, scu in enumerate(claims.pyramid.scus)}

        def precedent(summary: str, match: Match) -> tuple[str, str] | None:
            others, sentence = peers.others(summary), summary[match.char_start : match.char_end]
            return others.nearest(sentence, columns[match.scu_uid]) if others else None

        return precedent

    def has_learned_from(self, fingerprints: Collection[str]) -> bool:
        return bool(self._file.fold_of(fingerprints))

    def settings_for(self, claims: Claims) -> dict[str, object]:
        is_unused = claims.precedents and not self.coefficients(claims).precedents
        unused = {"precedents": "none"} if is_unused else {}
        return {**unused, "out-of-fold": self.has_learned_from(claims.held_out)}
