"""Lists the public names of a checkout with their arguments: `python -m tests.released.names`."""

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil

import corpusdb
from corpusdb.commands import cli

_READERS_AND_WRITERS = """
    aligned docsets documents ducview ottawa parquet peak plain_text pyr_writer pyreval references
    rows summaries textless topics
"""
_RESULTS = """
    Corpus CorpusError corpus.BuildResult db.database.Upgrade pipeline.autolabel.AutolabelResult
    pipeline.autopyramid.AutopyramidResult pipeline.export.Exported
    pipeline.extraction.experiment.Experiment pipeline.extraction.generate.Generated
    pipeline.extraction.train.Trained pipeline.ingest.IngestResult pipeline.ingest.Problem
    pipeline.label.LabelResult pipeline.rows.Rows pipeline.status.Status
"""


def find(path):
    """The object at a path such as `corpusdb.records:SCU.weight`."""
    module, _, name = path.partition(":")
    found = importlib.import_module(module)
    for step in name.split("."):
        found = getattr(found, step)
    return found


def arguments(function):
    """Each argument with its default, as in a signature. None for what is no function or class."""
    if not callable(function) or hasattr(function, "__origin__"):
        return None
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    marks = {inspect.Parameter.KEYWORD_ONLY: "keyword "}
    return [marks.get(p.kind, "") + str(p.replace(annotation=p.empty)) for p in parameters]


def options(command):
    """Each flag and argument of a command, with its choices."""
    return sorted(
        f"{flag} {choice}".strip()
        for parameter in command.params
        for flag in parameter.opts + parameter.secondary_opts
        for choice in getattr(parameter.type, "choices", [""])
    )


def _defined_in(module):
    for node in ast.parse(inspect.getsource(importlib.import_module(module))).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _paths():
    modules = ["records", *(f"formats.{name}" for name in _READERS_AND_WRITERS.split())]
    for package in ("matching", "metrics", "summarize", "text"):
        inside = pkgutil.iter_modules([f"{corpusdb.__path__[0]}/{package}"])
        modules += [f"{package}.{each.name}" for each in inside if each.name != "roberta"]
    for module in (f"corpusdb.{name}" for name in modules):
        yield from (f"{module}:{name}" for name in _defined_in(module) if name[0] != "_")
    yield from (":".join(f"corpusdb.{name}".rsplit(".", 1)) for name in _RESULTS.split())


def _members(kind):
    fields = getattr(kind, "_fields", ())
    if dataclasses.is_dataclass(kind):
        fields = [field.name for field in dataclasses.fields(kind)]
    return [name for name in vars(kind) if name[0] != "_" and name not in fields]


def main():
    paths = []
    for path in _paths():
        is_ours = inspect.isclass(found := find(path)) and found.__module__.startswith("corpusdb")
        paths += [path, *(f"{path}.{name}" for name in (_members(found) if is_ours else ()))]
    listed = {path: arguments(find(path)) for path in paths}
    listed |= {name: options(command) for name, command in cli.commands.items()}
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in listed.items())
    print("{", ",\n".join(lines), "}", sep="\n")


if __name__ == "__main__":
    main()
