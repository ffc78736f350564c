"""Declares and describes the keyword arguments that several methods of `Corpus` share."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Annotated, Any, TypedDict, TypeVar, cast, get_args

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Names = str | Iterable[str] | None
Columns = Mapping[str, str | Iterable[str]] | Names
"""A table's columns: a dict from each role to its column's name, or strings like `ROLE=NAME`."""
_Method = TypeVar("_Method", bound=Callable[..., Any])


class Scope(TypedDict, total=False):
    docset: Annotated[Names, "Use only the docsets with these names."]
    dataset: Annotated[Names, "Use only the datasets with these names."]


class Parallel(TypedDict, total=False):
    jobs: Annotated[int, "The number of processes to work in.", 1]
    scheduler: Annotated[
        str | Executor | None, "Work on a Dask cluster, given by its address or as a `Client`."
    ]


class Judging(TypedDict, total=False):
    judge: Annotated[
        str | None,
        "The judge, such as `lexical` or `entailment`. By default it is the best that is"
        " installed.",
    ]
    similarity: Annotated[
        str | None,
        "How texts are compared. `lexical` and `embedding` narrow the choice of judge. `adw` uses"
        " WordNet, and is only for the metric `ap` and for `autopyramid`.",
    ]
    entailment: Annotated[bool | None, "True chooses the entailment judge, and False rules it out."]
    device: Annotated[
        str | None,
        "The device for the entailment model, such as `cpu` or `cuda`. By default it is any GPU.",
    ]


class Asking(Judging, total=False):
    llm: Annotated[
        str | None,
        "The address of a chat server that speaks OpenAI's protocol. Your texts are sent to it.",
    ]
    llm_model: Annotated[str | None, "The name of the model to ask for at `llm`."]


class Reading(Parallel, total=False):
    dataset: Annotated[
        str | None, "The dataset to store the docsets in. By default the files' names decide."
    ]
    docset: Annotated[Names, "Read only the docsets with these names."]
    ottawa: Annotated[bool, "Also read the labels in the University of Ottawa's .scu files.", False]
    prune: Annotated[
        bool, "Also remove what was built from `paths` before, and is no longer there.", False
    ]
    column: Annotated[Columns, 'Which column of a table holds what, as in `{"document": "body"}`.']
    separator: Annotated[
        str | None, "The text at which a table's cell is split into several documents."
    ]
    language: Annotated[
        str | None,
        "The language of the texts, such as `de`. By default it is detected, and `auto` goes back"
        " to that.",
    ]
    limit: Annotated[int | None, "Read only this many rows in all, from each table in turn."]


class Building(Reading, Judging, total=False): ...


class Reviewing(Scope, Asking, total=False): ...


class OnDocsets(Scope, Parallel, total=False): ...


class JudgingDocsets(OnDocsets, Judging, total=False): ...


class AskingOfDocsets(OnDocsets, Asking, total=False): ...


class Linking(AskingOfDocsets, total=False):
    model: Annotated[
        PathLike | None,
        "A file of coefficients that `fit` wrote, for the judge to use in place of its own.",
    ]


class Scoring(Linking, total=False):
    threshold: Annotated[
        float | None,
        "For `ap`, a proposition matches an SCU only above this similarity. The default is 0.6.",
    ]
    imports: Annotated[
        bool | None,
        "Whether `ap` uses any ClausIE files and similarity matrices that were built. By default"
        " it does.",
    ]
    precedents: Annotated[
        bool | None,
        "Whether `auto` uses the annotations of other peers as evidence. By default it does.",
    ]


class Outputs(TypedDict, total=False):
    system: Annotated[Names, "Use only the systems with these names."]
    split: Annotated[str | None, "Use only the docsets of this split, such as `test`."]
    ids: Annotated[
        PathLike | None,
        "A file that names the docset of each line of an output. By default the lines are in the"
        " order in which the docsets were built.",
    ]
    column: Annotated[
        Columns, 'Which column of a table holds what, as in `{"summary": "pred"}`.', ()
    ]


class Evaluating(Outputs, Scoring, total=False): ...


class Tracing(Outputs, AskingOfDocsets, total=False): ...


class Searching(OnDocsets, total=False):
    words: Annotated[
        int | None, "The most words in a summary. By default it is the docset's limit, or else 100."
    ]
    seed: Annotated[int, "The seed for all random choices.", 0]


class SearchingByMetric(Searching, total=False):
    judge: Annotated[
        str | None, "The judge for the metric `auto`. By default it is the best that is installed."
    ]
    similarity: Annotated[
        str | None,
        "How the metric `ap` compares propositions: `adw`, `embedding` or `lexical`. By default"
        " it is `adw` if that is installed, or else `lexical`.",
    ]
    threshold: Annotated[
        float | None,
        "For `ap`, a proposition matches an SCU only above this similarity. The default is 0.6 in"
        " `oracle`, and 0.65 in `generate`.",
    ]


class Experimenting(Searching, Judging, total=False): ...


def spelled_out(method: _Method) -> _Method:
    """Make a method's `**options: Unpack[Group]` act as if each keyword were written out.

    They show in its signature and docstring, an unknown one is a TypeError, and one that is left
    out gets its default: the value after its description, or else None.
    """
    *own, rest = (signature := inspect.signature(method)).parameters.values()
    group = get_args(rest.annotation)[0].__annotations__
    hints = {name: (*get_args(hint), None)[:3] for name, hint in group.items()}
    shared = [
        inspect.Parameter(name, rest.KEYWORD_ONLY, default=default, annotation=kind)
        for name, (kind, _, default) in hints.items()
    ]
    defaults = {each.name: each.default for each in shared}
    signature = signature.replace(parameters=[*own, *shared])

    @functools.wraps(method)
    def call(*args: Any, **keywords: Any) -> Any:
        signature.bind(*args, **keywords)
        return method(*args, **defaults | keywords)

    text = inspect.getdoc(method) or ""
    lines = "".join(f"\n    {name}: {about}" for name, (_, about, _) in hints.items())
    call.__doc__ = text + "\n\nArgs:" * ("\nArgs:" not in text) + lines
    cast(Any, call).__signature__ = signature
    return cast(_Method, call)


def paths_of(*paths: Paths) -> list[str]:
    """Return one flat list of paths, given paths and lists of paths."""
    return [
        os.fspath(path)
        for each in paths
        for path in ([each] if isinstance(each, str | os.PathLike) else each)
    ]


def names_of(names: Names) -> tuple[str, ...]:
    """Return a tuple of names, given one name, several or None."""
    return (names,) if isinstance(names, str) else tuple(names or ())


def scope_of(options: Scope) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names of the chosen docsets, and those of the chosen datasets."""
    return names_of(options["docset"]), names_of(options["dataset"])


def pairs_of(column: Columns) -> tuple[str, ...]:
    """Return a choice of columns as strings of the form `ROLE=NAME`."""
    if isinstance(column, Mapping):
        column = [f"{role}={name}" for role in column for name in names_of(column[role])]
    return names_of(column)
