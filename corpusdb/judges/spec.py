"""Defines `JudgeSpec`, which gathers the options that choose a judge and set it up."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from corpusdb.errors import CorpusError
from corpusdb.judges import judge_class
from corpusdb.judges.server import Server

_DEFAULTS = ("entailment", "embedding", "lexical")


@dataclass(frozen=True, slots=True)
class JudgeSpec:
    """Says which judge to make, and how. It is passed whole, and stored with a run."""

    names: tuple[str, ...] = _DEFAULTS
    """The judges that will do. The first that is installed is used."""
    fitted: Path | None = None
    """A file that `fit` wrote."""
    device: str | None = None
    server: Server | None = None
    """The chat model that `--llm` names."""
    is_default: bool = False
    """Whether the judge was chosen by default. If so, another may read text in other languages."""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Return the spec for the keyword arguments of a command."""
        url, model, judge = map(options.get, ("llm", "llm_model", "judge"))
        server = None if url is model is None else Server(url, model)
        others = map(options.get, ("similarity", "entailment", "model", "device"))
        spec = cls.from_options(judge or ("chat" if server else None), *others)
        return replace(spec, server=server)

    @classmethod
    def from_options(
        cls,
        judge: str | None = None,
        similarity: str | None = None,
        entailment: bool | None = None,
        model: str | os.PathLike[str] | None = None,
        device: str | None = None,
    ) -> Self:
        """Return the spec for a user's options.

        Each of `judge`, `similarity` and `entailment` narrows the choice of judges.
        """
        names: tuple[str, ...] = (judge,) if judge else _DEFAULTS
        if similarity:
            alike = _DEFAULTS[:2] if similarity == "embedding" else (similarity,)
            names = tuple(name for name in alike if judge in (None, name))
        if entailment is not None:
            names = tuple(name for name in names if (name == "entailment") == entailment)
        if not names:
            raise CorpusError(
                "--judge, --similarity and --entailment ask for different judges; give only --judge"
            )
        return cls(names, None if model is None else Path(model), device)

    def quick(self) -> Self:
        """Return this spec without the slow judges, unless one of them was asked for by name."""
        names = tuple(name for name in self.names if not judge_class(name).stand_in)
        return self.narrowed(names or self.names)

    def narrowed(self, names: tuple[str, ...]) -> Self:
        """Return this spec with only some of its names."""
        return replace(self, names=names, is_default=self.is_default or self.names == _DEFAULTS)

    def stand_in(self) -> "JudgeSpec":
        """Return the spec of the quick judge that can take this one's place, or else this one."""
        if not (name := (own := judge_class(self.names[0])).stand_in):
            return self
        return JudgeSpec((name,), None if own.decides_alone else self.fitted)

    def to_json(self) -> str:
        """Return the spec as it is stored.

        A server's address must never be part of this, since a stored spec may not make a later
        command send text anywhere.
        """
        fitted = self.fitted and os.path.abspath(self.fitted)
        stored = {"name": self.names[0], "fitted": fitted, "device": self.device}
        return json.dumps(stored | ({"is_default": True} if self.is_default else {}))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Return the spec that `to_json` stored."""
        stored = json.loads(text)
        spec = cls.from_options(stored["name"], model=stored["fitted"], device=stored["device"])
        return replace(spec, is_default=stored.get("is_default", False))


LEXICAL = JudgeSpec(("lexical",))
