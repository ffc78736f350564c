"""Implements `--judge cross-encoder:MODEL`, which runs any classifier of pairs of texts."""

from collections.abc import Sequence

from corpusdb.judges.alone import LoneJudge
from corpusdb.judges.calibration import read_calibrations
from corpusdb.judges.judge import EntailmentOdds
from corpusdb.judges.spec import JudgeSpec
from corpusdb.text.models import entailment
from corpusdb.text.models.pretrained import Pretrained
from corpusdb.text.words import text_sha256


class CrossEncoderJudge(LoneJudge):
    """A judge that gives its model's own probabilities, unless `fit` has calibrated them."""

    takes, is_strict = ("fitted", "device"), True

    def __init__(self, spec: JudgeSpec) -> None:
        super().__init__(spec)
        self.model = model = self._pretrained()
        self.settings = {"judge": spec.names[0].partition(":")[0], "model": model.signature}
        self.warnings += model.warnings()
        if spec.device:
            entailment.check_device(spec.device)
        if spec.fitted:
            fitted = read_calibrations(spec.fitted, model.signature)
            self.of_summaries, self.of_sentences = fitted
            self.settings["calibration"] = text_sha256(repr(fitted))[:8]

    def _pretrained(self) -> Pretrained:
        name = self.spec.names[0].partition(":")[2].strip()
        modules, files = entailment.MODEL.modules, ("config.json",)
        return Pretrained(
            "a cross-encoder", name, "", "--judge cross-encoder:MODEL", modules, files
        )

    @classmethod
    def require_installed(cls) -> None:
        entailment.MODEL.require_modules()

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[EntailmentOdds]:
        odds = entailment.load_entailment(self.spec.device, self.model).judge(pairs)
        return list(map(EntailmentOdds._make, odds.tolist()))
