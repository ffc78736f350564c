"""Loads the source sentences that an extract may be made of."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from sqlalchemy import Connection

from corpusdb.metrics.metric import Metric, MetricInput, Target
from corpusdb.metrics.proposition_graph import ClausieOutput
from corpusdb.pipeline.docset.gold_standard import GoldStandard, load_gold_standard
from corpusdb.pipeline.docset.languages import language_of
from corpusdb.pipeline.docset.metric_input import load_metric_input, with_runs_read
from corpusdb.pipeline.docset.selection import StoredDocset, docset_rows
from corpusdb.records import Candidate
from corpusdb.summarize.features import SourceSentence
from corpusdb.summarize.problem import Budget
from corpusdb.text.words import count_words, single_spaced


def load_body(
    connection: Connection, docset: StoredDocset, title: str = ""
) -> tuple[list[Candidate], list[SourceSentence]]:
    """Return a docset's sentences without the headlines, as candidates and as source sentences.

    They are in order of document and position. `title` stands in for the headline of a document
    that has none.
    """
    rows = docset_rows(connection, "sentence_label", docset, ["document", "position"])
    headlines = {row["document"]: row["text"] for row in rows if row["is_headline"]}
    candidates, sentences, language = [], [], language_of(connection, docset.id)
    for row in (row for row in rows if not row["is_headline"]):
        document, text = row["document"], single_spaced(row["text"])
        position = row["position"] - (document in headlines)
        candidates.append(Candidate((row["sentence_id"],), text, language))
        headline = headlines.get(document, title)
        sentences.append(SourceSentence(document, position, text, headline, language=language))
    return candidates, sentences


def load_candidates(
    connection: Connection, docset: StoredDocset, clausie: ClausieOutput
) -> list[Candidate]:
    """Return the body sentences, joining any that an imported ClausIE file treats as one."""
    body, candidates = zip(*load_body(connection, docset), strict=True), list[Candidate]()
    for _, group in groupby(body, lambda pair: pair[1].document):
        in_document = [candidate for candidate, _ in group]
        starts = list(accumulate((len(each.text) + 1 for each in in_document), initial=0))
        spans = [
            (start, start + len(each.text))
            for start, each in zip(starts, in_document, strict=False)
        ]
        whole = " ".join(each.text for each in in_document)
        number = {start: place for place, start in enumerate(starts)}
        for start, end in clausie.join(whole, spans):
            ids = tuple(
                key
                for candidate in in_document[number[start] : number[end + 1]]
                for key in candidate.ids
            )
            candidates.append(Candidate(ids, whole[start:end], in_document[0].language))
    return candidates


def budget_of(candidates: Sequence[Candidate | SourceSentence], limit: int) -> Budget:
    """Return the candidates' lengths in words, with the word limit."""
    return Budget([count_words(each.text, each.language) for each in candidates], limit)


def limit_of(
    candidates: Sequence[Candidate | SourceSentence], limit: int, in_sentences: bool
) -> Budget:
    """Return the budget for an extract: `limit` words or, if `in_sentences`, `limit` sentences."""
    return Budget([1] * len(candidates), limit) if in_sentences else budget_of(candidates, limit)


class SearchProblem(NamedTuple):
    """A docset as a search by a metric takes it, with the ids of the runs that were read."""

    gold: GoldStandard
    candidates: list[Candidate]
    target: Target
    inputs: list[int]


def load_given(
    connection: Connection, docset: StoredDocset, metric: Metric
) -> tuple[GoldStandard, MetricInput, list[int]]:
    """Return a docset's gold standard, all that a metric reads, and the runs that gave it."""
    gold = load_gold_standard(connection, docset.id, metric.reads_precedents)
    given = load_metric_input(connection, docset, gold, metric)
    return gold, *with_runs_read(connection, docset, given, metric)


def load_problem(connection: Connection, docset: StoredDocset, metric: Metric) -> SearchProblem:
    """Return a docset's candidates, and a metric's fitness over them."""
    gold, given, inputs = load_given(connection, docset, metric)
    candidates = load_candidates(connection, docset, given.graph.clausie)
    return SearchProblem(gold, candidates, metric.target(given, candidates), inputs)
