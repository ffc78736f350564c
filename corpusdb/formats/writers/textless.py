"""Defines the columns that `export --no-text` writes in place of texts and SCUs."""

from collections.abc import Iterable

from corpusdb.records import MarkedSCU

HASH = "text_sha256"


def scus_cell(scus: Iterable[MarkedSCU]) -> str:
    """Return a sentence's SCUs as one cell, which no spreadsheet takes for a time or a date."""
    return " ".join(f"u{scu.uid}w{scu.weight}v{scu.votes}" for scu in scus)
