"""Where an input file belongs, and which docsets lie near a folder."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpusdb.formats import names

Folder = tuple[str, ...]


class Home(NamedTuple):
    """A file's dataset and docset."""

    dataset: str
    docset: str
    is_guess: bool = False
    """A document's folder has no NIST name, so a topic that lists the document overrules it."""
    is_borrowed: bool = False
    """The docset comes from another file."""

    @classmethod
    def of(cls, docset: str, is_guess: bool = False) -> "Home":
        return cls(names.dataset_of(docset), docset, is_guess)

    def borrowed(self, is_guess: bool = False) -> "Home":
        return self._replace(is_guess=is_guess, is_borrowed=True)


class Neighbours:
    """The docsets that have files at or below each folder."""

    def __init__(self, files: Iterable[tuple[Folder, Home]]) -> None:
        self._below: defaultdict[Folder, set[Home]] = defaultdict(set)
        for folder, home in {(folder, Home(*home[:2])) for folder, home in files}:
            for depth in range(len(folder) + 1):
                self._below[folder[:depth]].add(home)

    def below(self, folder: Folder) -> set[Home]:
        return self._below.get(folder, set())

    def nearest(self, folder: Folder) -> tuple[Folder, set[Home]]:
        """The first folder, from `folder` upwards, that holds any docset, and those it holds."""
        while folder and folder not in self._below:
            folder = folder[:-1]
        return folder, self.below(folder)
