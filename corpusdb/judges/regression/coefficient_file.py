"""Reads and writes the JSON file that holds the coefficients of the regression judges."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.judges.regression.estimates import ENTAILMENT, SUMMARY, WITH_PRECEDENTS
from corpusdb.judges.regression.features import EMBEDDING, LEXICAL
from corpusdb.judges.regression.weights import Case, Coefficients, Weights
from corpusdb.text.words import text_sha256

SHIPPED = Path(__file__).with_name("coefficients.json")
TIERS = ("lexical", "embedding", "entailment")
"""The regression judges. Each builds on the one before."""
FORMAT = 2
_ADDED = ("reading", "bare", "precedents")
"""The keys that format 1 lacks."""
_KEYS = {"summary_entailment": "reading", "short_labels": "bare"}
"""The file's key for each field that has another name. Signatures hash the keys, so they stay."""


@dataclass(frozen=True)
class CoefficientFile:
    """The contents of a file that `fit` writes."""

    datasets: list[str]
    pretrained: dict[str, str]
    folds: list[list[str]]
    """The fingerprints of each fold's docsets or, in a file of an older release, their names."""
    tiers: dict[str, list[Coefficients]]
    """For each judge, the coefficients from all docsets, and then from all but each fold."""
    revisions: dict[str, str]
    """The revision that each pretrained model had when the coefficients were fitted."""

    @cached_property
    def name(self) -> str:
        """The file's name in a signature. It ignores `revisions`, which are shown separately."""
        text = replace(self, revisions={}).to_json()
        return f"{'+'.join(self.datasets)}-{text_sha256(text)[:8]}"

    def fold_of(self, fingerprints: Collection[str]) -> int:
        """Return the number, from 1, of the fold that holds a docset, or 0 if none does."""
        held = (n for n, fold in enumerate(self.folds, 1) for each in fingerprints if each in fold)
        return next(held, 0)

    def to_json(self) -> str:
        """Return the file's text, with a line for each fold and each set of coefficients."""

        def lines(items: list[Any]) -> str:
            return "[\n" + ",\n".join(f"  {json.dumps(item)}" for item in items) + "\n ]"

        tiers = {tier: list(map(_as_json, sets)) for tier, sets in self.tiers.items()}
        is_new = any(each.keys() & set(_ADDED) for sets in tiers.values() for each in sets)
        # A file of format 1 keeps its text, and so its name in signatures.
        version = FORMAT if is_new else 1
        head = {"format": version, "datasets": self.datasets, "pretrained": self.pretrained}
        head |= {"revisions": self.revisions} if self.revisions else {}
        fields = {key: json.dumps(value) for key, value in head.items()}
        fields["folds"] = lines(self.folds)
        fields |= {tier: lines(sets) for tier, sets in tiers.items()}
        return "{\n" + ",\n".join(f' "{key}": {value}' for key, value in fields.items()) + "\n}\n"


def read_coefficients(path: Path | None) -> CoefficientFile:
    """Read a file that `fit` wrote or, if `path` is None, the bundled file."""
    return _read(path) if path else _bundled()


@cache
def _bundled() -> CoefficientFile:
    return _read(SHIPPED)


def _read(path: Path) -> CoefficientFile:
    remedy = "make one with `corpusdb fit --to FILE.json`"
    try:
        data = json.loads(path.read_bytes())
        if data["format"] not in (1, FORMAT):
            raise CorpusError(f"{path}: has format {data['format']}; install a newer corpusdb")
        tiers = {t: [_coefficients(t, each) for each in data[t]] for t in TIERS if t in data}
        folds = [list(map(str, fold)) for fold in data["folds"]]
        if {len(sets) for sets in tiers.values()} != {len(folds) + 1} or "lexical" not in tiers:
            raise ValueError
        datasets, revisions = list(map(str, data["datasets"])), dict(data.get("revisions", {}))
        return CoefficientFile(datasets, dict(data["pretrained"]), folds, tiers, revisions)
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}; check the path, or {remedy}") from error
    except (LookupError, TypeError, ValueError, RecursionError) as error:
        raise CorpusError(f"{path}: is not a whole file of coefficients; {remedy}") from error


def _coefficients(tier: str, data: Any) -> Coefficients:
    names, has_entailment = LEXICAL if tier == "lexical" else EMBEDDING, "reading" in data
    return Coefficients(
        _weights(data["sentence"], names),
        _weights(data["entailment"], ENTAILMENT) if tier == "entailment" else {},
        _weights(data["summary"], SUMMARY),
        _finite(data["sentence_threshold"]),
        _finite(data["summary_threshold"]),
        _weights(data["reading"], ENTAILMENT) if has_entailment else {},
        _case(data["bare"], (), SUMMARY, has_entailment) if "bare" in data else None,
        _case(data["precedents"], *WITH_PRECEDENTS, has_entailment)
        if "precedents" in data
        else None,
    )


def _case(
    data: Any, sentence: tuple[str, ...], summary: tuple[str, ...], has_entailment: bool
) -> Case:
    return Case(
        _weights(data["sentence"], sentence) if sentence else {},
        _weights(data["summary"], summary),
        _weights(data["reading"], ENTAILMENT) if has_entailment else {},
        _finite(data["threshold"]),
    )


def _as_json(own: Coefficients) -> dict[str, object]:
    fields = ((k, v) for k, v in _by_key(own).items() if v or k not in _ADDED)
    return {key: _by_key(value) if isinstance(value, Case) else value for key, value in fields}


def _by_key(record: Coefficients | Case) -> dict[str, object]:
    return {_KEYS.get(field, field): value for field, value in record._asdict().items()}


def _weights(data: Any, names: tuple[str, ...]) -> Weights:
    return {name: _finite(data[name]) for name in ("intercept", *names)}


def _finite(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)
