"""Computes checksums of records, which stay the same when a record's class gains a field."""

import dataclasses
import hashlib
import json
from collections.abc import Hashable
from functools import cache
from typing import Any, cast

# Stored checksums cover these fields, by position. Never change a line: a field that a class
# gains later counts by its name, and only where it differs from its default.
_BY_POSITION = {
    name: tuple(fields.split())
    for name, fields in {
        "Document": "name published headline text",
        "Topic": "docset title narrative documents category",
        "Summary": "author text",
        "Part": "label start end original_start original_end found",
        "Contributor": "scu_uid label comment parts",
        "SCU": "uid label comment contributors",
        "Reference": "author header start end",
        "Pyramid": "text references reference_count scus",
        "TargetSCU": "uid label weight contributors",
        "TargetPyramid": "scus reference_count",
        "SourceSentence": "document position text title propositions",
        "Described": "sentences features topic",
        "SystemInput": "system docset weights",
        "Examples": "rows scores",
        "Lesson": "docset limit scores label_weights scus references",
    }.items()
}


def checksum(*values: object) -> str:
    """Return a SHA-256 of records, arrays and plain values. Equal content gives an equal sum."""
    return hashlib.sha256(_ENCODER.encode(_plain(values)).encode()).hexdigest()


def _plain(value: Any) -> Any:
    """Return `value` with each named tuple as its fields, since JSON would list them all."""
    if hasattr(value, "_fields"):
        return _plain(_fields_of(value))
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value


def _fields_of(record: Any) -> Any:
    if hasattr(record, "tolist"):
        return record.tolist()
    released, later = _layout(cast(Hashable, type(record)))
    values = [getattr(record, name) for name in released]
    if later and (added := {n: v for n, usual in later if (v := getattr(record, n)) != usual}):
        values.append(added)
    return values


@cache
def _layout(kind: Any) -> tuple[tuple[str, ...], list[tuple[str, object]]]:
    """Return a class's fields that count by position, and the others with their defaults."""
    if dataclasses.is_dataclass(kind):
        defaults = {
            field.name: field.default_factory()
            if callable(field.default_factory)
            else field.default
            for field in dataclasses.fields(kind)
        }
    else:
        defaults = {name: kind._field_defaults.get(name) for name in kind._fields}
    released = _BY_POSITION.get(kind.__name__, ())
    return released, [(name, defaults[name]) for name in sorted(defaults.keys() - {*released})]


_ENCODER = json.JSONEncoder(default=_fields_of, check_circular=False)
