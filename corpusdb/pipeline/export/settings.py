"""Holds the options of `export`, and refuses those that do not apply to what is exported."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from corpusdb.db.queries import Query
from corpusdb.errors import CorpusError
from corpusdb.pipeline.export.extractive import EXTRACTIVE
from corpusdb.pipeline.export.training_sets import CORRECTIONS

DUCVIEW = ("pan", "pyr")
MARKED_FORMATS = {"scu": ("scu", "xml", "zip"), "listing": ("txt",)}


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of `corpusdb export`."""

    docset: Collection[str] = ()
    dataset: Collection[str] = ()
    unjudged: bool = False
    raw: bool = False
    no_text: bool = False
    split: str | None = None
    folds: int | None = None
    seed: int = 0
    params: Mapping[str, object] = field(default_factory=dict)
    style: str | None = None
    labels: str | None = None
    format: str | None = None


def refuse_idle_options(what: str, query: Query | None, settings: Settings) -> None:
    """Refuse an option that would be ignored, since that may leak text or topics."""
    idle = ["no_text"] if what == EXTRACTIVE else ["style", "labels"]
    if query:
        idle += ["no_text", "unjudged", "docset", "dataset"]
        reason = "a query; choose its rows and columns in the SQL, or with --param"
    else:
        idle += ["params", *(["no_text", "split", "folds"] if what in MARKED_FORMATS else [])]
        idle += ["split", "folds", "unjudged"] if what in (CORRECTIONS, *DUCVIEW) else []
        idle += ["no_text", "format", "raw"] if what in DUCVIEW else []
        reason = f"`export {what}`; leave it out"
    for name in idle:
        if getattr(settings, name):
            option = name.replace("_", "-").replace("params", "param")
            raise CorpusError(f"--{option} does not apply to {reason}")
