"""Reads from `sentence_label` the pieces that an extractive summary is made of."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.pipeline.basis import Basis, require_unchanged
from corpusdb.pipeline.load import load_sentences
from corpusdb.pipeline.peak_imports import Imported
from corpusdb.pipeline.selection import Chosen, docset_rows
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.problem import Budget
from corpusdb.text.words import single_spaced, split_words


class Unit(NamedTuple):
    """A body sentence on one line or, where ClausIE's imported output joins them, several."""

    ids: tuple[int, ...]
    text: str


def load_body(
    connection: Connection, docset: Chosen, title: str = ""
) -> tuple[list[Unit], list[SourceSentence]]:
    """Each body sentence, in order of document and position. `title` stands in for a headline."""
    rows = docset_rows(connection, "sentence_label", docset, ["document", "position"])
    headlines = {row["document"]: row["text"] for row in rows if row["is_headline"]}
    units, sentences = [], []
    for row in (row for row in rows if not row["is_headline"]):
        document, text = row["document"], single_spaced(row["text"])
        position = row["position"] - (document in headlines)
        units.append(Unit((row["sentence_id"],), text))
        sentences.append(SourceSentence(document, position, text, headlines.get(document, title)))
    return units, sentences


def load_units(connection: Connection, docset: Chosen, imported: Imported) -> list[Unit]:
    """The body sentences, with those that ClausIE took for one joined."""
    body, units = zip(*load_body(connection, docset), strict=True), list[Unit]()
    for _, group in groupby(body, lambda pair: pair[1].document):
        own = [unit for unit, _ in group]
        starts = list(accumulate((len(text) + 1 for _, text in own), initial=0))
        spans = [(start, start + len(text)) for start, (_, text) in zip(starts, own, strict=False)]
        whole = " ".join(text for _, text in own)
        number = {start: place for place, start in enumerate(starts)}
        for start, end in imported.join(whole, spans):
            ids = tuple(key for unit in own[number[start] : number[end + 1]] for key in unit.ids)
            units.append(Unit(ids, whole[start:end]))
    return units


def budget_of(units: Sequence[Unit | SourceSentence], limit: int) -> Budget:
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
