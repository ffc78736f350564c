"""The keyword arguments that several methods of `Corpus` share, each described once."""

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
"""Columns by role, or `ROLE=NAME` for each."""
_Method = TypeVar("_Method", bound=Callable[..., Any])


class Scope(TypedDict, total=False):
    docset: Annotated[Names, "Only these docsets, by name."]
    dataset: Annotated[Names, "Only these datasets, by name."]


class Parallel(TypedDict, total=False):
    jobs: Annotated[int, "The number of processes.", 1]
    scheduler: Annotated[str | Executor | None, "A Dask cluster's address, or a `Client`."]


class Judging(TypedDict, total=False):
    judge: Annotated[str | None, "Such as `lexical` or `chat`. By default the best installed."]
    similarity: Annotated[
        str | None,
        "PEAK's measure: `adw`, `embedding` or `lexical`. The last two also choose a judge.",
    ]
    entailment: Annotated[bool | None, "Whether the judge is to be the entailment one."]
    device: Annotated[str | None, "Where the entailment model runs, such as `cpu` or `cuda`."]


class Asking(Judging, total=False):
    llm: Annotated[str | None, "The address of a server of OpenAI's chat protocol."]
    llm_model: Annotated[str | None, "The model that the server is to use."]


class Reading(Parallel, total=False):
    dataset: Annotated[str | None, "The name to store under, in place of the one that files imply."]
    docset: Annotated[Names, "Only these docsets, by name."]
    ottawa: Annotated[bool, "Also read the University of Ottawa's .scu files.", False]
    prune: Annotated[bool, "Also drop what came from under `paths` and is gone.", False]
    column: Annotated[Columns, 'The columns of a table by role, as in `{"document": "body"}`.']
    separator: Annotated[str | None, "The text that stands between the documents in one cell."]
    language: Annotated[str | None, "A code such as `de`, in place of the one found, or `auto`."]
    limit: Annotated[int | None, "Read only so many rows of the tables."]


class Building(Reading, Judging, total=False): ...


class Reviewing(Scope, Asking, total=False): ...


class OnDocsets(Scope, Parallel, total=False): ...


class JudgingDocsets(OnDocsets, Judging, total=False): ...


class AskingOfDocsets(OnDocsets, Asking, total=False): ...


class Linking(AskingOfDocsets, total=False):
    model: Annotated[PathLike | None, "A file that `fit` wrote, in place of the bundled one."]


class Scoring(Linking, total=False):
    threshold: Annotated[float | None, "For `ap`: the similarity that an edge must exceed."]
    imports: Annotated[bool | None, "For `ap`: whether to use stored ClausIE files and matrices."]
    precedents: Annotated[bool | None, "For `auto`: whether other peers' annotations are evidence."]


class Outputs(TypedDict, total=False):
    system: Annotated[Names, "Only these systems, by name."]
    split: Annotated[str | None, "Only the docsets of this split."]
    ids: Annotated[PathLike | None, "A file that names each line's docset, if not in built order."]
    column: Annotated[Columns, 'The columns of a table by role, as in `{"summary": "pred"}`.', ()]


class Evaluating(Outputs, Scoring, total=False): ...


class Tracing(Outputs, AskingOfDocsets, total=False): ...


class Searching(OnDocsets, total=False):
    words: Annotated[int | None, "The word limit. By default the docset's, or else 100."]
    seed: Annotated[int, "The seed of all random choices.", 0]


class SearchingByMetric(Searching, total=False):
    judge: Annotated[str | None, "For `auto`: `lexical`, `embedding` or `entailment`."]
    similarity: Annotated[str | None, "For `ap`: `adw`, `embedding` or `lexical`."]
    threshold: Annotated[float | None, "For `ap`: the similarity that an edge must exceed."]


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
    """Return paths, and lists of them, as one list."""
    return [
        os.fspath(path)
        for each in paths
        for path in ([each] if isinstance(each, str | os.PathLike) else each)
    ]


def names_of(names: Names) -> tuple[str, ...]:
    """Return one name, several or none as a tuple."""
    return (names,) if isinstance(names, str) else tuple(names or ())


def scope_of(options: Scope) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names of the chosen docsets, and those of the chosen datasets."""
    return names_of(options["docset"]), names_of(options["dataset"])


def pairs_of(column: Columns) -> tuple[str, ...]:
    """Return columns as `ROLE=NAME` for each."""
    if isinstance(column, Mapping):
        column = [f"{role}={name}" for role in column for name in names_of(column[role])]
    return names_of(column)
