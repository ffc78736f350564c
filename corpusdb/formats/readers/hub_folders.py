"""Chooses which tables to read in a dataset's folder from Hugging Face."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import takewhile

from corpusdb.errors import CorpusError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import (
    ALSO_LEFT_OUT,
    LEFT_OUT,
    Folder,
    Location,
    Rejected,
    skipped,
)
from corpusdb.formats.parsing.shard_names import VERSION, Shard, own_names, shard_of
from corpusdb.formats.readers.reader import InputFile

_NOTES = re.compile(r"dataset_(?:infos?|dict)\.json|.*\.card\.json")
# What `map` and `filter` of `datasets` made from the rows beside it.
_BESIDE_ARROW = re.compile(r"state\.json|(?:cache-[0-9a-f]+(?:_.*)?|indices)\.arrow")
_DECLARED = re.compile(r"""^[- ] +config_name: *["']?([^\s"']+)""", re.M)


class HubFolders:
    """Looks at the folders around a command's tables, to tell their datasets and splits."""

    def __init__(self, files: Sequence[InputFile]) -> None:
        self._files = files
        self.names_in = cache(self._names_in)
        self._declared = cache(_declared_configurations)

    def shard(self, parts: Folder) -> Shard:
        """Return the dataset and split of the table whose path is `parts`."""
        return shard_of(parts, self.names_in, self._declared)

    def passed_over(self, tables: Sequence[InputFile]) -> dict[Location, Rejected]:
        """Return the files to skip: descriptions, caches, and configurations that are not read."""
        passed: list[Rejected] = []
        groups = defaultdict[object, dict[Folder, list[Location]]](dict)
        with_arrow = {file.folder for file in tables if file.name.endswith(".arrow")}
        for file in tables:
            place, shard = file.location, self.shard(file.location.parts)
            is_work = file.folder in with_arrow and _BESIDE_ARROW.fullmatch(file.name)
            if (is_work or _NOTES.fullmatch(file.name)) and place.path != place.root:
                passed.append(skipped(place, "is a data set's description or cache"))
            elif shard.configuration:
                # Configurations that are named one by one are all read, if they can stay apart.
                is_named = len(Location.of(place.root).parts) >= len(shard.dataset_folder) + _depth(
                    shard
                )
                group = groups[shard.dataset_folder, shard.dataset if is_named else None]
                group.setdefault(shard.dataset_folder + shard.configuration, []).append(place)
        for group in groups.values():
            passed += _other_configurations(group) if len(group) > 1 else ()
        return {entry.location: entry for entry in passed}

    def _names_in(self, folder: Folder) -> frozenset[str]:
        # The disk comes first, so that a file is named alike whether it is given alone or not.
        with suppress(OSError, ValueError):
            return frozenset(os.listdir("/".join(folder) or "/"))
        return frozenset(self._members[folder])

    @cached_property
    def _members(self) -> Mapping[Folder, set[str]]:
        found = defaultdict[Folder, set[str]](set)
        for parts in (file.location.parts for file in self._files if file.location.members):
            found[parts[:-1]].add(parts[-1])
            found[parts[:-2]].add(parts[-2])
        return found


def _depth(shard: Shard) -> int:
    """Return how many levels below the dataset's folder its configuration is named."""
    return max((n for n, s in enumerate(shard.configuration, 1) if own_names((s,))), default=1)


def _declared_configurations(folder: Folder) -> Collection[str]:
    path = "/".join((*folder, "README.md"))
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, encoding="utf-8") as card:
                return _DECLARED.findall(card.read(limits.MB))
    return ()


def _other_configurations(group: Mapping[Folder, Sequence[Location]]) -> Iterator[Rejected]:
    """Yield a skip for each file of every configuration but one.

    The one that is read is `default`, or else `document` rather than `section`, or else the highest
    version. If that picks no single one, the command is refused.
    """
    common = len(list(takewhile(lambda steps: len({*steps}) == 1, zip(*group, strict=False))))
    names = {folder: "/".join(folder[common:]) or "." for folder in group}
    ranks = {folder: _rank(folder[common:]) for folder in group if not own_names(folder[common:])}
    best = [folder for folder, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) != 1:
        parent, listed = "/".join(next(iter(group))[:common]), ", ".join(names.values())
        raise CorpusError(
            f"{parent}: holds several configurations of a data set ({listed}); give the folder of"
            " each that you want"
        )
    others = [folder for folder in group if folder != best[0]]
    message = (
        f"is not read: of the configurations {', '.join(names.values())}, only {names[best[0]]} is;"
        " for another, give its folder alone"
    )
    places = [place for folder in others for place in group[folder]]
    yield skipped(places[0], message, LEFT_OUT)
    yield from (skipped(place, message, ALSO_LEFT_OUT) for place in places[1:])


def _rank(steps: Folder) -> tuple[bool, bool, list[list[int]]]:
    versions = [[int(n) for n in step.split(".")] for step in steps if VERSION.fullmatch(step)]
    return "default" in steps, "section" not in steps, versions
