"""Runs a natural language inference model, which says whether one text follows from another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit, softmax

from corpusdb.errors import CorpusError
from corpusdb.text.models.pretrained import Pretrained
from corpusdb.text.words import letters_of

MODEL = Pretrained(
    "entailment",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "CORPUSDB_ENTAILMENT_MODEL",
    ("torch", "transformers"),
    ("config.json", "tokenizer.json", "model.safetensors"),
    optional_files=("tokenizer_config.json",),
)
_SUPPORTS = {
    "consistent",
    "entailed",
    "entailment",
    "factual",
    "supported",
    "supports",
    "true",
    "yes",
}
_CONTRADICTS = {"contradicted", "contradiction", "refuted", "refutes"}
_STEP = 4
"""A pair is padded to a multiple of this, whatever else is in its batch."""
_CPU_BATCH, _GPU_BATCH = 512, 8192
"""The size of a batch, in tokens."""


class Entailment:
    """A classifier that transformers loads, on the device that is named or else the best."""

    def __init__(self, device: str | None = None, model: Pretrained = MODEL) -> None:
        model.paths()
        import torch

        from corpusdb.text.models import speedups

        device = check_device(device) if device else None
        self._device = device or str(torch.accelerator.current_accelerator(True) or "cpu")
        with _own_settings("cpu"), torch.random.fork_rng(devices=[]):
            self._tokenizer, self._model = _open(model)
            try:
                self._model.to(self._device)
            except (AssertionError, RuntimeError) as error:
                raise _unusable(self._device, error) from error
            speedups.skip_far_positions(base := self._model.base_model)
            # Only the pinned models are known to keep their answers in 8 bits.
            if self._device == "cpu" and model.commit:
                speedups.quantize(getattr(base, "encoder", base))
        self._longest = _longest(self._tokenizer, self._model.config)
        self._markers = re.compile("|".join(map(re.escape, self._tokenizer.all_special_tokens)))
        labels = [name for _, name in sorted(self._model.config.id2label.items())]
        self._wanted = _meanings(labels, model)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        """Return the log-odds of entailment and contradiction for each premise and hypothesis.

        No text is dropped. A premise that is too long for the model counts as its most favourable
        window, and a hypothesis that is too long as its least favourable piece.
        """
        split = [self._split(*map(self._without_markers, pair)) for pair in pairs]
        encoded = [window for pieces in split for windows in pieces for window in windows]
        odds = iter(self._odds(encoded).tolist())
        answers = [min(max(next(odds) for _ in windows) for windows in pieces) for pieces in split]
        return np.array(answers).reshape(-1, 2)

    def _split(self, premise: str, claim: str) -> list[list[Any]]:
        """Return, for each piece of a claim, its tokens beside each window of the premise.

        A pair that is too long is read in windows that overlap by half. A claim that takes over
        three quarters of the model's limit is halved first, to leave room for the premise.
        """
        encode = partial(self._tokenizer, verbose=False)
        if len((whole := encode(premise, claim))["input_ids"]) <= self._longest:
            return [[whole]]
        room = self._longest - len(encode("", claim)["input_ids"])
        if room < self._longest // 4:
            half = len(claim) // 2
            cut = space if (space := claim.rfind(" ", half // 2, half)) > 0 else half
            return self._split(premise, claim[:cut]) + self._split(premise, claim[cut:])
        windows = encode(
            premise,
            claim,
            truncation="only_first",
            max_length=self._longest,
            stride=room // 2,
            return_overflowing_tokens=True,
        )
        return [[{key: windows[key][n] for key in whole} for n in range(len(windows["input_ids"]))]]

    def _odds(self, encoded: Sequence[Any]) -> NDArray[np.float64]:
        chances = softmax(self._logits(encoded), axis=1)
        odds = logit((chances @ self._wanted).clip(1e-6, 1 - 1e-6)).round(4)
        return np.where(self._wanted.any(axis=0), odds, -np.inf)

    def _logits(self, encoded: Sequence[Any]) -> NDArray[np.float64]:
        import torch

        lengths = [-(-len(each["input_ids"]) // _STEP) * _STEP for each in encoded]
        logits = np.zeros((len(encoded), len(self._wanted)))
        room = _CPU_BATCH if self._device == "cpu" else _GPU_BATCH
        with torch.inference_mode(), _own_settings(self._device):
            for length, alike in groupby(np.argsort(lengths), lengths.__getitem__):
                numbers = list(alike)
                for batch in np.array_split(numbers, -(-len(numbers) // max(room // length, 1))):
                    padded = self._tokenizer.pad(
                        [encoded[n] for n in batch], "max_length", length, return_tensors="pt"
                    )
                    logits[batch] = self._model(**padded.to(self._device)).logits.tolist()
        return logits

    def _without_markers(self, text: str) -> str:
        """Turn a marker such as "[SEP]" into a word, so that it cannot end the premise."""
        return self._markers.sub(lambda marker: f" {letters_of(marker[0])} ", text)


def _meanings(labels: Sequence[str], model: Pretrained) -> NDArray[np.bool_]:
    """Return whether each of a model's labels means support, and whether it means contradiction."""
    names = list(map(letters_of, labels))
    if names in (["0", "1"], ["label0", "label1"]):
        names = ["no", "yes"]
    wanted = np.array([[name in _SUPPORTS, name in _CONTRADICTS] for name in names])
    if len(names) < 2 or wanted[:, 0].sum() != 1:
        raise CorpusError(
            f"{model.source}: has no label `entailment` among {', '.join(labels[:9])}; set"
            f" {model.variable} to a classifier of pairs with two labels, or with three that are"
            " named in its config.json"
        )
    return wanted


def _open(model: Pretrained) -> tuple[Any, Any]:
    import transformers

    folder = model.paths()[0].parent
    source, options = str(folder), dict[str, Any](trust_remote_code=False)
    if not model.commit and not Path(model.source).expanduser().is_dir():
        # Only the library knows which of such a model's files it needs.
        source, options["revision"] = model.source, folder.name
    try:
        with _no_progress_bars(transformers.logging):
            classifier, found = transformers.AutoModelForSequenceClassification.from_pretrained(
                source, dtype="float32", output_loading_info=True, **options
            )
        # The library would go on with random ones.
        if found["missing_keys"]:
            raise ValueError(f"it has no weights for {min(found['missing_keys'])}")
        return transformers.AutoTokenizer.from_pretrained(source, **options), classifier
    except Exception as error:  # Each library has errors of its own.
        raise model.damaged(error) from error


def _longest(tokenizer: Any, config: Any) -> int:
    """Return how many tokens a model takes, or 512 if it does not say."""
    limits = tokenizer.model_max_length, getattr(config, "max_position_embeddings", 0)
    # "No limit" is written as -1 or 1e30. Rounding down also drops RoBERTa's two unusable places.
    return min((int(n) for n in limits if 0 < n < 1e9), default=512) // _STEP * _STEP


def check_device(name: str) -> str:
    """Return a device's name, if this build of PyTorch has it. No GPU is woken."""
    import torch

    try:
        kind = torch.device(name.lower()).type
    except RuntimeError as error:
        raise _unusable(name, "PyTorch has no such device") from error
    if kind not in ("cpu", str(torch.accelerator.current_accelerator())):
        raise _unusable(name, f"PyTorch {torch.__version__} was built without it")
    return "cpu" if kind == "cpu" else name.lower()


def _unusable(name: str, cause: object) -> CorpusError:
    return CorpusError(
        f"--device {name} cannot be used ({str(cause).splitlines()[0]}); give cpu, or a GPU that"
        " PyTorch finds, such as cuda or mps"
    )


@contextmanager
def _own_settings(device: str) -> Iterator[None]:
    """Compute in 32 bits on one thread, whatever a training loop has set, and then restore that."""
    import torch

    threads, dtype = torch.get_num_threads(), torch.get_default_dtype()
    torch.set_num_threads(1)  # More cores are for --jobs to give.
    torch.set_default_dtype(torch.float32)  # DeBERTa works out its distances in this type.
    try:
        with torch.autocast(torch.device(device).type, enabled=False):
            yield
    finally:
        torch.set_num_threads(threads)
        torch.set_default_dtype(dtype)


@contextmanager
def _no_progress_bars(logging: Any) -> Iterator[None]:
    were_on = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if were_on:
            logging.enable_progress_bar()


def load_entailment(device: str | None = None, model: Pretrained = MODEL) -> Entailment:
    """Return a model, which each process loads once."""
    return _load(model, model.source, model.revision, device)


@cache
def _load(model: Pretrained, source: str, revision: str, device: str | None) -> Entailment:
    return Entailment(device, model)
