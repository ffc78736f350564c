"""Reads from `sentence_label` the pieces that an extractive summary is made of."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.pipeline.basis import Basis, require_unchanged
from corpusdb.pipeline.load import load_sentences
from corpusdb.pipeline.peak_imports import Imported
from corpusdb.pipeline.selection import Chosen, docset_rows
from corpusdb.summarize.problem import Budget
from corpusdb.text.words import single_spaced, split_words


class Unit(NamedTuple):
    """A body sentence on one line or, where ClausIE's imported output joins them, several."""

    ids: tuple[int, ...]
    text: str


def load_units(connection: Connection, docset: Chosen, imported: Imported) -> list[Unit]:
    """In order of document and position."""
    order, units = ["document", "position"], list[Unit]()
    rows = docset_rows(connection, "sentence_label", docset, order, "is_headline = 0")
    for _, group in groupby(rows, lambda row: row["document"]):
        own = [(row["sentence_id"], single_spaced(row["text"])) for row in group]
        starts = list(accumulate((len(text) + 1 for _, text in own), initial=0))
        spans = [(start, start + len(text)) for start, (_, text) in zip(starts, own, strict=False)]
        whole = " ".join(text for _, text in own)
        number = {start: place for place, start in enumerate(starts)}
        for start, end in imported.join(whole, spans):
            ids = tuple(key for key, _ in own[number[start] : number[end + 1]])
            units.append(Unit(ids, whole[start:end]))
    return units


def budget_of(units: Sequence[Unit], limit: int) -> Budget:
    return Budget([len(split_words(unit.text)) for unit in units], limit)


def text_of(units: Sequence[Unit], extract: Iterable[int]) -> str:
    """A summary, with a line for each sentence."""
    return "\n".join(units[number].text for number in extract)


def require_same(
    connection: Connection, docset: Chosen, basis: Basis, units: Sequence[Unit]
) -> None:
    """Refuse results that were computed while another program changed the docset."""
    sentences = load_sentences(connection, docset.id)
    now = {own.id: single_spaced(own.text) for own in sentences if not own.is_headline}
    kept = all(unit.text == " ".join(now.get(key, "") for key in unit.ids) for unit in units)
    require_unchanged(
        connection, docset, basis, kept and len(now) == sum(len(u.ids) for u in units)
    )
