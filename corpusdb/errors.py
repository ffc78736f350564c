"""The errors that corpusdb shows to its users."""


class CorpusError(Exception):
    """A failure whose message names the cause and the remedy."""


class BrokenFileError(CorpusError):
    """A reader cannot use its input. Readers see only text, so the caller adds the path."""

    def __init__(self, kind: str, message: str, line: int | None = 1) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line
