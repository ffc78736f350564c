"""Reads a table's dataset and split from its path, as in `xsum/data/train-00000.parquet`."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from corpusdb.formats.parsing.names import DEFAULT_DATASET

_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("validation", "valid", "val", "dev", "development"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_SPLIT = "|".join(_SPLITS)
_SHARD = re.compile(r"(?:\A|[-_. ])(?:(?:part|shard|chunk)[-_]?\d+|\d+(?=-of-\d)|0\d*\b).*|\A\d+\Z")
_NAMED = re.compile(rf"\A({_SPLIT})(?:[-_. ]?\d+\Z|[-_. ]|\Z)|[-_. ]({_SPLIT})[-_. ]?\d*\Z")
_NO_NAME = re.compile(r"data|default|plain_text||v?\d+(?:\.\d+)*|[0-9a-f]{40}|snapshots")


def split_name(text: str) -> str | None:
    """Return a split's usual name. Any other is cut down to what a file's name may hold."""
    name = re.sub(r"[\W_]+", "_", text.lower()).strip("_")[:60]
    return _SPLITS.get(name, name) or None


def dataset_and_split(parts: Sequence[str]) -> tuple[str, str | None]:
    """Return the file's own name, less its split and number, or else its nearest folder's."""
    stem, split = _SHARD.sub("", PurePath(parts[-1]).stem.lower()), None
    if found := _NAMED.search(stem):
        stem, split = stem[: found.start()] + stem[found.end() :], _SPLITS[found[1] or found[2]]
    for name in (stem, *(folder.lower() for folder in reversed(parts[:-1]))):
        split = split or _SPLITS.get(name)
        if name not in _SPLITS and not _NO_NAME.fullmatch(name):
            return name, split
    return DEFAULT_DATASET, split
