"""Decides how many docsets go into one transaction, since a small one is mostly overhead."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
_MOST, _SECONDS = 64, 0.25


class Pace:
    """Sizes groups of docsets so that each takes about a quarter of a second.

    A group starts as one docset, and may double each time, up to 64 or a sixteenth of the total. So
    a kill loses little work, and slow docsets get a transaction each.
    """

    def __init__(self, total: int) -> None:
        self._most, self._size = min(max(total // 16, 1), _MOST), 1
        self._last = time.monotonic()

    def groups(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        """Yield `items` in order, in groups whose size follows the speed so far."""
        rest = iter(items)
        while group := list(islice(rest, self._size)):
            yield group

    def finished(self, count: int) -> None:
        """Note that `count` more items are done, and adjust the size of the next group."""
        seconds, self._last = time.monotonic() - self._last, time.monotonic()
        fitting = int(count * _SECONDS / max(seconds, 1e-6))
        self._size = max(min(fitting, 2 * self._size, self._most), 1)
