"""Keeps each module of release 0.5.0 importable at its old path."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# An old module, and the modules that now hold its names. Both are below `corpusdb`.
MOVED = {
    "corpus": "pipeline.ingest.recorder pipeline.label.label pipeline.export.export",
    "formats.aligned": "formats.parsing.aligned_lines",
    "formats.docsets": "formats.readers.jsonl",
    "formats.documents": "formats.readers.newswire",
    "formats.ducview": "formats.readers.ducview",
    "formats.offsets": "formats.parsing.offsets",
    "formats.ottawa": "formats.readers.ottawa formats.writers.ottawa",
    "formats.parquet": "formats.writers.parquet formats.readers.tables",
    "formats.peak": "formats.readers.clausie",
    "formats.plain_text": "formats.readers.plain_text",
    "formats.pyr_writer": "formats.writers.pyr",
    "formats.pyreval": "formats.readers.pyreval",
    "formats.references": "formats.parsing.references",
    "formats.rows": "formats.writers.tables formats.readers.tables",
    "formats.summaries": "formats.readers.summaries",
    "formats.textless": "formats.readers.textless formats.writers.textless",
    "formats.topics": "formats.readers.topics",
    "matching.edges": "matching.punctuation",
    "metrics.auto": "metrics.judges metrics.judges.drafts metrics.judges.entailment"
    " metrics.judges.features metrics.judges.regression",
    "metrics.auto_fit": "metrics.judges.fitting metrics.judges.examples",
    "metrics.auto_model": "metrics.judges.model_file",
    "metrics.autopyramid": "metrics.grouping",
    "metrics.scu_features": "metrics.judges.features",
    "pipeline.autolabel": "pipeline.label.autolabel",
    "pipeline.autopyramid": "pipeline.label.autopyramid",
    "pipeline.export": "pipeline.export.export",
    "pipeline.extraction": "pipeline.summarize",
    "pipeline.extraction.experiment": "pipeline.summarize.experiment",
    "pipeline.extraction.generate": "pipeline.summarize.generate",
    "pipeline.extraction.train": "pipeline.summarize.train",
    "pipeline.ingest": "pipeline.ingest.recorder formats.files.locations",
    "pipeline.label": "pipeline.label.label",
    "pipeline.rows": "pipeline.engine.results",
    "pipeline.status": "pipeline.upkeep.status",
    "pipeline.workers": "pipeline.engine.workers",
    "text.embedding": "text.models.embedding",
    "text.entailment": "text.models.entailment",
    "text.parser": "text.models.parser",
    "text.pretrained": "text.models.pretrained",
    "text.units": "text.pieces",
}


def serve(name: str) -> None:
    """Let a module that still exists give the names that have moved out of it."""
    module = sys.modules[name]

    def find(attribute: str) -> object:
        # A package is asked for its own modules in this way too, before they are imported.
        is_module = "__path__" in vars(module) and attribute[0].islower()
        for holder in () if is_module or attribute[0] == "_" else _new_modules(name):
            if hasattr(holder, attribute):
                return getattr(holder, attribute)
        raise AttributeError(f"module {name!r} has no attribute {attribute!r}")

    vars(module)["__getattr__"] = find


def _new_modules(name: str) -> list[ModuleType]:
    paths = MOVED[name.removeprefix("corpusdb.")].split()
    return [import_module(f"corpusdb.{path}") for path in paths]


class Finder:
    """The import system's last resort, for an old path at which there is no file any more."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        old = name.removeprefix("corpusdb.")
        if old == name or old not in MOVED:
            return None
        is_package = any(each.startswith(f"{old}.") for each in MOVED)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        modules = _new_modules(module.__name__)
        if len(modules) == 1 and not hasattr(module, "__path__"):
            # The very module, so that setting one of its variables has the same effect as before.
            sys.modules[module.__name__] = modules[0]
            return
        for each in reversed(modules):
            vars(module).update({k: v for k, v in vars(each).items() if not k.startswith("_")})
