"""Checks the fields of a request against the parameters of the method that it calls."""

import inspect
import json
from collections.abc import Callable
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from corpusdb.errors import CorpusError
from corpusdb.formats.parsing.values import storable


def fields_for(method: Callable[..., object], body: bytes) -> dict[str, Any]:
    """Return a JSON object's fields as arguments. One that is missing or unknown is refused."""
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise CorpusError("the request is no JSON object")
    parameters = inspect.signature(method).parameters
    for name in fields.keys() - parameters.keys():
        raise CorpusError(f"the request has the unknown field {name!r:.40}")
    for name, parameter in parameters.items():
        if name not in fields and parameter.default is parameter.empty:
            raise CorpusError(f"the request lacks the field {name!r}")
        if name in fields and not _fits(fields[name], parameter.annotation):
            raise CorpusError(f"the request's field {name!r} cannot be {fields[name]!r:.40}")
    return {name: storable(v) if isinstance(v, str) else v for name, v in fields.items()}


def _fits(value: Any, kind: Any) -> bool:
    origin, members = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, member) for member in members)
    if origin is Literal:
        return value in members
    if origin is list:
        return isinstance(value, list) and all(_fits(each, members[0]) for each in value)
    return type(value) is kind and (kind is not int or abs(value) < 2**31)
