"""Cuts texts into propositions, with a parser or without one."""

from collections.abc import Sequence
from pathlib import Path

from corpusdb.records import Proposition
from corpusdb.text.clauses import extract
from corpusdb.text.models import parser
from corpusdb.text.pieces import clause_spans
from corpusdb.text.words import LETTER


def propositions_of(sentences: Sequence[str], model: Path | None) -> list[list[Proposition]]:
    """Return the propositions of each sentence. A sentence with no clause is one proposition.

    With no spaCy `model`, clause-sized pieces serve as the propositions.
    """
    if model and sentences:
        found = list(map(extract, parser.parse(model, sentences)))
    else:
        found = [[Proposition(s[a:b], kind="piece") for a, b in clause_spans(s)] for s in sentences]
    return [
        clauses or [Proposition(text)] if LETTER.search(text) else []
        for text, clauses in zip(sentences, found, strict=True)
    ]
