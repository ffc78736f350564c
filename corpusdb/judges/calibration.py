"""Turns a classifier's log-odds into the probability that people would agree (Platt 1999)."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusdb.errors import CorpusError
from corpusdb.judges.judge import Array

_FORMAT = "calibration 1"


class Calibration(NamedTuple):
    """A linear map of log-odds. The defaults leave a model's probabilities as they are."""

    intercept: float = 0
    slope: float = 1
    threshold: float = 0.5
    """The probability from which a claim counts as found."""

    def chances(self, odds: Array) -> Array:
        """Return the probability for each of the log-odds.

        Minus infinity stands for an empty text, and gives 0.
        """
        is_read = np.isfinite(odds)
        return np.where(is_read, expit(self.intercept + self.slope * np.where(is_read, odds, 0)), 0)


def calibrations_as_json(model: str, calibrations: Mapping[str, Calibration]) -> str:
    """Return the file that `fit` writes, given the calibrations for `summaries` and `sentences`."""
    fields = {name: each._asdict() for name, each in calibrations.items()}
    return json.dumps({"format": _FORMAT, "model": model, **fields}, indent=1) + "\n"


def read_calibrations(path: Path, model: str) -> tuple[Calibration, Calibration]:
    """Return a file's calibrations of a model, for summaries and for sentences."""
    remedy = "make one with `corpusdb fit --to FILE.json` and the same --judge"
    try:
        data = json.loads(path.read_bytes())
        first, second = (Calibration(**data[name]) for name in ("summaries", "sentences"))
        if data["format"] != _FORMAT or not all(map(math.isfinite, (*first, *second))):
            raise ValueError
        if data["model"] != model:
            raise CorpusError(f"{path}: calibrates {data['model']}, not {model}; {remedy}")
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}; check the path, or {remedy}") from error
    except (LookupError, TypeError, ValueError, RecursionError) as error:
        raise CorpusError(f"{path}: is no calibration of this judge; {remedy}") from error
    return first, second
