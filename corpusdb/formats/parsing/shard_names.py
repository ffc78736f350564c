"""Works out a table's dataset and split from its path, and from the files around it.

The split comes from a name like `train-00000-of-00003.parquet` or `dev/0.csv`. The dataset is the
rest of the file's name, or else the nearest folder with a meaningful name. A configuration that
holds other data is added to it, as in `mlsum-de`.
"""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from corpusdb.formats.files.locations import ARCHIVE_SUFFIX, Folder
from corpusdb.formats.parsing.names import DEFAULT_DATASET

PAIRED = re.compile(r"(?:\.txt)?\.(source|src|target|tgt)(?:\.cleaned)?\Z", re.I)
"""The suffix of a file that holds only the documents, or only the references, one to a line."""
VERSION = re.compile(r"\d\d?\.\d+\.\d+")
_REVISION = re.compile(r"[0-9a-f]{16}|[0-9a-f]{40}|[0-9a-f]{64}")

_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("validation", "valid", "val", "dev", "development"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_SPLIT = "|".join(_SPLITS)
_SHARD = re.compile(r"(?:\A|[-_. ])(?:(?:part|shard|chunk)[-_]?\d+|\d+(?=-of-\d)|0\d*\b).*|\A\d+\Z")
_HUB_SHARD = re.compile(r"\w+-\d{5}-of-\d{5}")
_NAMED = re.compile(rf"\A({_SPLIT})(?:[-_. ]?\d+\Z|[-_. ]|\Z)|[-_. ]({_SPLIT})[-_. ]?\d*\Z")
_USUAL = re.compile(rf"default|plain_text|document|section|{VERSION.pattern}")
"""The names of configurations that each hold the whole dataset, and so add nothing to its name."""
_NO_NAME = re.compile(
    rf"data|default|plain_text||v?\d+(?:\.\d+)*|{_REVISION.pattern}|snapshots"
    r"|jsonl?|csv|tsv|parquet|arrow"
)
_CACHE = re.compile(r"(?:datasets--(?:.+--)?|.+___)(.+)")
_Names = Callable[[Folder], Collection[str]]


class Shard(NamedTuple):
    """The dataset and split that a table's file belongs to."""

    dataset: str
    split: str | None
    dataset_folder: Folder = ()
    """The folder of a data set that is laid out as on Hugging Face's hub."""
    configuration: Folder = ()
    """The folders below `dataset_folder` that tell this copy of the data set from others."""


@lru_cache(maxsize=256)
def split_name(text: str) -> str | None:
    """Return a split's usual name. Any other is cut down to what a file's name may hold."""
    name = re.sub(r"[\W_]+", "_", text.lower()).strip("_")[:60]
    return _SPLITS.get(name, name) or None


def split_in(name: str) -> str | None:
    """Return the usual split that is one of a name's words."""
    return next(filter(None, map(_SPLITS.get, re.split(r"[\W_]", name.lower()))), None)


def own_names(configuration: Folder) -> list[str]:
    """Return the folders of a configuration that belong in the dataset's name, such as `de`."""
    steps = map(str.lower, configuration)
    return [step for step in steps if not (_USUAL.fullmatch(step) or _NO_NAME.fullmatch(step))]


def dataset_and_split(parts: Sequence[str]) -> tuple[str, str | None]:
    """Return the dataset and split that a path implies, without looking at any other file."""
    return shard_of(tuple(parts), lambda _: (), lambda _: ())[:2]


def shard_of(parts: Folder, names_in: _Names, configurations_in: _Names) -> Shard:
    """Return the dataset and split of the table whose path is `parts`.

    `names_in` lists a folder's files, and `configurations_in` the configurations that its README
    declares.
    """
    folders, stem, split = parts[:-1], _stem(parts[-1]), None
    if _NO_NAME.fullmatch(stem) and folders and _is_split_folder(folders, names_in):
        folders, split = folders[:-1], split_name(folders[-1])
    dataset_folder = _dataset_folder(folders, stem, configurations_in)
    name = _CACHE.sub(r"\1", dataset_folder[-1].lower()) if dataset_folder else ""
    if dataset_folder and stem.startswith(f"{name}-"):
        stem, split = "", split_name(stem.removeprefix(name))
    elif not split and _is_split_file(parts, bool(dataset_folder), names_in):
        stem, split = "", split_name(stem)
    elif found := _NAMED.search(stem):
        stem, split = stem[: found.start()] + stem[found.end() :], _SPLITS[found[1] or found[2]]
    below = folders[len(dataset_folder) :]
    steps = (*own_names(below), stem) if dataset_folder else (*map(str.lower, folders), stem)
    for step in reversed(steps):
        split = split or _SPLITS.get(step)
        if step not in _SPLITS and not _NO_NAME.fullmatch(step):
            name = f"{name}-{step}" if dataset_folder and step != stem else step
            break
    if not (dataset_folder and split):
        return Shard(name or DEFAULT_DATASET, split)
    return Shard(
        name, split, dataset_folder, tuple(takewhile(lambda s: s.lower() not in _SPLITS, below))
    )


def _stem(name: str) -> str:
    """Return a file's name without its suffixes and the number of its shard."""
    stem = PAIRED.sub("", name) if PAIRED.search(name) else PurePath(name).stem
    return _SHARD.sub("", stem.lower())


def _is_split_folder(folders: Folder, names_in: _Names) -> bool:
    name, beside = folders[-1].lower(), names_in(folders[:-1])
    # `save_to_disk` writes this file beside a folder for each split.
    if name in _SPLITS or "dataset_dict.json" in beside:
        return True
    # Many a project has a folder named test, but few have one named train beside it.
    return "train" in beside and _is_further_split(name, "", beside)


def _is_split_file(parts: Folder, has_dataset_folder: bool, names_in: _Names) -> bool:
    """Return whether the whole of a file's stem is the name of a split."""
    stem, folders = _stem(parts[-1]), [each.lower() for each in parts[-3:-1]]
    rest = _NAMED.sub("", stem)
    if _NO_NAME.fullmatch(rest) or rest in folders:
        return False
    # The hub reads data/NAME-00000-of-00001 so.
    if _HUB_SHARD.match(parts[-1]) and (has_dataset_folder or folders[-1:] == ["data"]):
        return True
    return _is_further_split(stem, PurePath(parts[-1]).suffix, names_in(parts[:-1]))


def _is_further_split(name: str, suffix: str, beside: Collection[str]) -> bool:
    """Return whether a name is like `test_hard`, beside a plain `test` with the same suffix."""
    split = split_in(name)
    is_held_out = split not in (None, "train")
    return name == "ca_test" or (is_held_out and (split, suffix) in _plain(frozenset(beside)))


@lru_cache(maxsize=8)
def _plain(names: frozenset[str]) -> set[tuple[str | None, str]]:
    unpacked = (ARCHIVE_SUFFIX.sub("", name) for name in names)
    return {(_SPLITS.get(_stem(name)), PurePath(name).suffix) for name in unpacked}


def _dataset_folder(folders: Folder, stem: str, configurations_in: _Names) -> Folder:
    """Return the folder above a dataset's configurations, or () if the path shows none."""
    is_cached = bool(folders and _REVISION.fullmatch(folders[-1]))
    for depth in range(len(folders), max(len(folders) - 5, 0), -1):
        name = folders[depth - 1].lower()
        if _CACHE.fullmatch(name) or (is_cached and stem.startswith(f"{name}-")):
            return folders[:depth]
    for depth in range(len(folders) - 1, max(len(folders) - 4, 0), -1):
        dataset_folder, below = folders[:depth], folders[depth:]
        is_usual = not own_names(below) and any(_USUAL.fullmatch(s.lower()) for s in below)
        if own_names(dataset_folder[-1:]) and (
            is_usual or {*below} & {*configurations_in(dataset_folder)}
        ):
            return dataset_folder
    return ()
