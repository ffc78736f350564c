"""Defines a file's assignment to a docset, and finds the docsets nearest to a folder."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpusdb.formats.files.locations import Folder
from corpusdb.formats.parsing import names


class Assignment(NamedTuple):
    """A file's dataset and docset."""

    dataset: str
    docset: str
    is_guess: bool = False
    """Whether a document's folder has no NIST name, so that a topic which lists it overrules this.
    """
    is_borrowed: bool = False
    """Whether the docset was taken from another file."""

    @classmethod
    def of(cls, docset: str, is_guess: bool = False) -> "Assignment":
        """Return an assignment to a docset, in the dataset that its name implies."""
        return cls(names.dataset_of(docset), docset, is_guess)

    def borrowed(self, is_guess: bool = False) -> "Assignment":
        """Return a copy of this assignment, for a file that takes its docset from a neighbour."""
        return self._replace(is_guess=is_guess, is_borrowed=True)

    def plain(self) -> "Assignment":
        """Return the dataset and docset alone, so that two assignments to them are equal."""
        return Assignment(self.dataset, self.docset)


class Neighbours:
    """The docsets that have files at or below each folder."""

    def __init__(self, files: Iterable[tuple[Folder, Assignment]]) -> None:
        self._below: defaultdict[Folder, set[Assignment]] = defaultdict(set)
        for folder, docset in {(folder, docset.plain()) for folder, docset in files}:
            for depth in range(len(folder) + 1):
                self._below[folder[:depth]].add(docset)

    def below(self, folder: Folder) -> set[Assignment]:
        """Return the docsets that have files at or below a folder."""
        return self._below.get(folder, set())

    def nearest(self, folder: Folder) -> tuple[Folder, set[Assignment]]:
        """Return the first folder from `folder` upwards that holds docsets, and those docsets."""
        while folder and folder not in self._below:
            folder = folder[:-1]
        return folder, self.below(folder)
