"""Defines the errors that corpusdb shows to its users, and helps to word them."""

import difflib
import re
from collections.abc import Iterable
from typing import Literal

_PASSWORD = re.compile(r"(://[^\s:/]*:)\S+(?=@)|([?&]\w*password=)[^\s&]+")


class CorpusError(Exception):
    """A failure whose message names the cause and the remedy."""


class BrokenFileError(CorpusError):
    """A reader cannot use its input. Readers see only text, so the caller adds the path."""

    outcome: Literal["refused", "skipped"] = "refused"

    def __init__(self, kind: str, message: str, line: int | None = 1) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line


class SkippedFileError(BrokenFileError):
    """A file is not meant as input. It is passed over, and the command does not fail."""

    outcome = "skipped"

    def __init__(self, message: str, kind: str = "unrelated") -> None:
        super().__init__(kind, message, None)


class MissingPartError(CorpusError):
    """An optional package, model or folder is not there. The message says how to get it."""


def how_to_install(extra: str) -> str:
    """Return the words that tell a user how to install an extra."""
    return (
        f'run `pip install ".[{extra}]"` in the corpusdb checkout, or install its wheel again with'
        f" [{extra}] after the file's name"
    )


def hidden(message: str) -> str:
    """Return `message` with the password of any URL in it replaced by stars."""
    return _PASSWORD.sub(r"\1\2***", message)


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    """Return a question that offers the known names nearest to `name`, or None if none is near."""
    spellings = {each.lower(): each for each in sorted(known)}
    wanted = name.lower()
    close = difflib.get_close_matches(wanted, spellings)
    # "score" is far from "modified_score" by its letters, but is a word of it.
    close += [each for each in spellings if wanted in each.split("_") and each not in close]
    listed = " or ".join(spellings[each] for each in close[:3])
    return f"did you mean {listed}?" if close else None
