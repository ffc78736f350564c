"""Takes typed fields from a JSON object, and names the field in any refusal."""

import difflib
from collections.abc import Iterator, Sequence

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.values import one_line, storable, whole
from corpusdb.records import Issue


class Fields:
    """One JSON object, at a place such as `peers[2].scus[0]` of one line."""

    def __init__(self, values: object, place: str, line: int | None, issues: list[Issue]) -> None:
        self.place, self.line, self.issues = place, line, issues
        if not isinstance(values, dict):
            raise self.error("is not an object; see docs/own-data.md for its fields")
        # pandas and `datasets` write null for a field that only other lines have.
        self._values = {key: value for key, value in values.items() if value is not None}

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, message: str, key: str | None = None) -> BrokenFileError:
        """Return the refusal of this object, or of its field `key`."""
        return BrokenFileError("bad-field", f"{self._path(key)} {message}", self.line)

    def expect(self, keys: Sequence[str]) -> None:
        """Warn of each field that looks like one of `keys` mistyped. Others are the user's own."""
        for key in (each for each in self._values if each not in keys):
            absent = [each for each in keys if each not in self]
            if close := difflib.get_close_matches(key.lower(), absent, 1, 0.8):
                message = f"{self._path(storable(key))} is not read; did you mean {close[0]}?"
                self.issues.append(Issue("warning", "unknown-field", message, self.line))

    def name(self, key: str) -> str | None:
        """Return a field as a text of one line. A number will do."""
        if (value := self._values.get(key)) is None:
            return None
        return one_line(str(value) if type(value) is int else self.string(key)) or None

    def string(self, key: str) -> str:
        """Return a field that is one text, or "" if it is absent."""
        if not isinstance(value := self._values.get(key, ""), str):
            raise self.error("must be a string", key)
        return value

    def quiet(self) -> "Fields":
        """Return a copy that drops its warnings, for going through the fields a second time."""
        return Fields(self._values, self.place, self.line, [])

    def sentences(self, key: str) -> list[str] | None:
        """Return a field if it is a list of sentences."""
        value = self._values.get(key)
        return value if isinstance(value, list) and self.as_given(key) else None

    def text(self, key: str, default: str | None = None) -> str:
        """Return a field as `as_given` does, but with plain line ends and no control codes."""
        return storable(self.as_given(key, default).replace("\r\n", "\n").replace("\r", "\n"))

    def as_given(self, key: str, default: str | None = None) -> str:
        """Return a field that is a text, or a list of sentences with a line end between each.

        It is required if it has no default.
        """
        value = self._values.get(key, default)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = "\n".join(value)
        if not isinstance(value, str):
            raise self.error("is missing; add it" if value is None else "must be a string", key)
        return value

    def number(self, key: str, least: int = 0, most: int = 10**9) -> int | None:
        """Return a field as a whole number within bounds, or None if it is absent."""
        value = self._values.get(key)
        return None if value is None else whole(value, self._path(key), self.line, least, most)

    def each(self, key: str, keys: Sequence[str]) -> Iterator["Fields"]:
        """Yield each object in the list under `key`. `keys` are the fields that they may have.

        An item that is no object is taken as the value of the first of `keys`.
        """
        items = self._values.get(key, [])
        if not isinstance(items, list):
            raise self.error("must be a list; put [ ] around it", key)
        limits.at_most(len(items), limits.PARTS, f"{self._path(key)} has {{}} items", "split it")
        for index, item in enumerate(items):
            values = item if isinstance(item, dict) else {keys[0]: item}
            fields = Fields(values, f"{self._path(key)}[{index}]", self.line, self.issues)
            if values is item:
                fields.expect(keys)
            yield fields

    def _path(self, key: str | None) -> str:
        return ".".join(filter(None, (self.place, key))) or "the line"
