"""Whether one text follows from another, by a model of natural language inference."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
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
    "CORPUSDB_ENTAILMENT_MODEL",
    ("torch", "transformers"),
    ("config.json", "tokenizer.json", "model.safetensors"),
    optional_files=("tokenizer_config.json",),
)
_LONGEST = 256
_STEP = 4
"""A pair is padded to a multiple of this, whatever else is in its batch."""
_CPU_BATCH, _GPU_BATCH = 512, 8192
"""In tokens."""


class Entailment:
    """A classifier that transformers loads, on the device that is named or else the best."""

    def __init__(self, device: str | None = None) -> None:
        folder = MODEL.paths()[0].parent
        import torch

        from corpusdb.text.models import speedups

        device = check_device(device) if device else None
        self._device = device or str(torch.accelerator.current_accelerator(True) or "cpu")
        # A training loop may have turned mixed precision on, which would spoil the 8-bit weights.
        precise = torch.autocast("cpu", enabled=False)
        with _one_thread(torch), precise, torch.random.fork_rng(devices=[]):
            self._tokenizer, self._model = _open(folder)
            try:
                self._model.to(self._device)
            except (AssertionError, RuntimeError) as error:
                raise _unusable(self._device, error) from error
            speedups.skip_far_positions(base := self._model.base_model)
            if self._device == "cpu":
                speedups.quantize(getattr(base, "encoder", base))
        self._markers = re.compile("|".join(map(re.escape, self._tokenizer.all_special_tokens)))
        self._labels = [name.lower() for _, name in sorted(self._model.config.id2label.items())]
        if "entailment" not in self._labels:
            raise CorpusError(
                f"{MODEL.source}: has no label `entailment`; set {MODEL.variable} to a model of"
                " natural language inference, or unset it"
            )

    def log_odds(self, premise: str, hypothesis: str) -> float:
        """Return the log-odds that the hypothesis follows from the premise."""
        return float(self.judge([(premise, hypothesis)])[0, 0])

    def judge(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        """Return the log-odds of entailment and contradiction for each premise and hypothesis."""
        chances = softmax(self._logits(pairs), axis=1)
        wanted = [
            [label == name for name in ("entailment", "contradiction")] for label in self._labels
        ]
        return np.asarray(logit((chances @ wanted).clip(1e-6, 1 - 1e-6)).round(4))

    def _logits(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        import torch

        texts = (map(self._without_markers, pair) for pair in pairs)
        encoded = [self._tokenizer(*pair, truncation=True, max_length=_LONGEST) for pair in texts]
        lengths = [-(-len(each["input_ids"]) // _STEP) * _STEP for each in encoded]
        logits = np.zeros((len(pairs), len(self._labels)))
        room = _CPU_BATCH if self._device == "cpu" else _GPU_BATCH
        # A training loop that calls this may have turned mixed precision on.
        precise = torch.autocast(torch.device(self._device).type, enabled=False)
        with torch.inference_mode(), precise, _one_thread(torch):
            for length, alike in groupby(np.argsort(lengths), lengths.__getitem__):
                numbers = list(alike)
                for batch in np.array_split(numbers, -(-len(numbers) // (room // length))):
                    padded = self._tokenizer.pad(
                        [encoded[n] for n in batch], "max_length", length, return_tensors="pt"
                    )
                    logits[batch] = self._model(**padded.to(self._device)).logits.tolist()
        return logits

    def _without_markers(self, text: str) -> str:
        """A user's "[SEP]" is a word, and may not pass for the end of the premise."""
        return self._markers.sub(lambda marker: f" {letters_of(marker[0])} ", text)


def _open(folder: Path) -> tuple[Any, Any]:
    import transformers

    try:
        with _no_progress_bars(transformers.logging):
            model, found = transformers.AutoModelForSequenceClassification.from_pretrained(
                folder, dtype="float32", output_loading_info=True
            )
        # The library would go on with random ones.
        if found["missing_keys"]:
            raise ValueError(f"it has no weights for {min(found['missing_keys'])}")
        return transformers.AutoTokenizer.from_pretrained(folder), model
    except Exception as error:  # Each library has errors of its own.
        raise MODEL.damaged(error) from error


def check_device(name: str) -> str:
    """Return a device's name, if this build of PyTorch has it. No GPU is woken, so forks work."""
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
def _one_thread(torch: Any) -> Iterator[None]:
    """More cores are for --jobs to give. The caller's own setting comes back."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def _no_progress_bars(logging: Any) -> Iterator[None]:
    were_on = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if were_on:
            logging.enable_progress_bar()


def load_entailment(device: str | None = None) -> Entailment:
    """Return the model that the environment names, which each process loads once."""
    return _load(MODEL.source, MODEL.revision, device)


@cache
def _load(source: str, revision: str, device: str | None) -> Entailment:
    return Entailment(device)
