"""Makes the rows of `export extractive`: one for each docset, with its sentences and labels."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from statistics import fmean
from typing import Any

from sqlalchemy import Connection, text

from corpusdb.db.prepared import fetch
from corpusdb.db.queries import Row
from corpusdb.errors import CorpusError
from corpusdb.formats.writers.tables import Listed
from corpusdb.formats.writers.trainers import STYLES, Example
from corpusdb.metrics.rouge import Rouge, script_warning
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.held_out import Side, is_held_out, is_train
from corpusdb.pipeline.docset.languages import language_of
from corpusdb.pipeline.docset.selection import StoredDocset, first_few
from corpusdb.records import ENGLISH
from corpusdb.summarize.greedy_rouge import USUAL_SENTENCES, greedy_rouge
from corpusdb.summarize.problem import Budget
from corpusdb.text.pieces import summary_sentences
from corpusdb.text.words import single_spaced

EXTRACTIVE = "extractive"
# Each list of a row, its column in `sentence_example`, and its type.
_LISTS = {
    "sentences": ("text", list[str]),
    "documents": ("document", list[str]),
    "label": ("label", list[int]),
    "weight_sum": ("weight_sum", list[int]),
    "model_score": ("model_score", list[float]),
    "model_label": ("model_label", list[int]),
    "oracle": ("oracle", list[int]),
    "label_source": ("label_source", list[str]),
    "corrected": ("corrected", list[int]),
}
_SENTENCES = text(f"""
    SELECT title, query, is_headline, {", ".join(column for column, _ in _LISTS.values())}
    FROM sentence_example WHERE dataset = :dataset AND docset = :docset
    ORDER BY document_position, position
""")
# For each --labels: the list of labels, the list that ranks them, and who has them.
_LABELS = {
    "model": ("model_label", "model_score", needs.MODEL_LABELS),
    "people": ("label", "weight_sum", needs.LABELS._replace(remedy=needs.ANNOTATIONS.remedy)),
    "oracle": ("oracle", "oracle", needs.REFERENCES),
}


class Extractive:
    """One export's columns and rows, with what it has to report."""

    def __init__(self, style: str | None, labels: str | None) -> None:
        for option, name, known in (("style", style, STYLES), ("labels", labels, _LABELS)):
            if name is not None and name not in known:
                raise CorpusError(f"--{option} is {name!r}; choose {', '.join(known)}")
        self.style, self.labels = STYLES[style] if style else None, labels
        self.types: dict[str, Any] = {
            **dict.fromkeys(("dataset", "docset", "split", "title", "query"), str),
            "summary": list[str],
            **{name: kind for name, (_, kind) in _LISTS.items()},
        }
        if self.style:
            self.types = dict(self.style.types)
        self.sources, self._counts = Counter[str](), Counter[str]()
        self._warnings: list[str] = []
        self._rouge = cache(Rouge)
        self._unread: list[tuple[str, str]] = []
        self._without_positive: list[str] = []

    def choose(self, connection: Connection, docsets: Sequence[StoredDocset]) -> list[StoredDocset]:
        """Return the docsets that have sentences, and the labels that are asked for."""
        docsets = needs.having(connection, docsets, needs.DOCUMENTS)
        if not (self.style or self.labels):
            return docsets
        for name in [self.labels] if self.labels else _LABELS:
            if kept := needs.having(connection, docsets, need := _LABELS[name][2]):
                if left := [each.docset for each in sorted({*docsets} - {*kept})]:
                    self._warnings.append(f"left out {first_few(left)}, with no {need.what}")
                self.labels = name
                return kept
        raise CorpusError(f"no chosen docset has documents and {need.what}; {need.remedy}")

    def rows(self, connection: Connection, docset: StoredDocset, side: Side | None) -> list[Row]:
        """Return a docset's row, or none if it is left out."""
        language = language_of(connection, docset.id)
        if not (row := self._row(connection, docset, language)):
            return []
        styled = {}
        if self.style:
            # Without labels it teaches nothing, but a test set has to stay whole. Which sentences
            # people judged would also give the answer away.
            is_test = not is_train(side) if self.style.is_ranked else is_held_out(side)
            example = self._example(row, language, is_test, is_test and not self.style.labels_all)
            if not (example.chosen or (is_test and example.sentences)):
                self._without_positive.append(docset.docset)
                return []
            styled = self.style.row(example)
        self._counts["sentences"] += len(row["sentences"])
        self._counts.update({who: row[name].count(1) for who, (name, *_) in _LABELS.items()})
        self.sources.update(filter(None, row["label_source"]))
        return [row | styled]

    def counts(self) -> dict[str, Any]:
        """Return the card's counts of sentences, and of the positive ones by each kind of label."""
        positive = {name: self._counts[name] for name in _LABELS}
        return {"sentences": self._counts["sentences"], "positive": positive}

    def warnings(self) -> list[str]:
        """Return what the user should know, once all rows are written."""
        found = self._warnings + script_warning(self._unread)
        if self._without_positive:
            found.append(f"left out {first_few(self._without_positive)}, with no positive sentence")
        return found

    def _row(self, connection: Connection, docset: StoredDocset, language: str) -> Row | None:
        names = {"dataset": docset.dataset, "docset": docset.docset}
        if not (rows := fetch(connection, _SENTENCES, **names)):
            return None
        titles, queries, is_headline, *columns = zip(*rows, strict=True)
        references = Listed(each.text for each in load_reference_texts(connection, docset.id))
        row: dict[str, Any] = dict(zip(_LISTS, map(Listed, columns), strict=True))
        row["is_headline"] = is_headline
        row["model_score"] = Listed(each and round(each, 4) for each in row["model_score"])
        if row["oracle"][0] is None and references:
            body = [
                "" if skip else each
                for each, skip in zip(row["sentences"], is_headline, strict=True)
            ]
            chosen = greedy_rouge(
                body, references, Budget([1] * len(body), USUAL_SENTENCES), language
            )
            row["oracle"] = Listed(int(number in chosen) for number in range(len(body)))
        if language == ENGLISH:
            self._unread += [(docset.docset, t) for t in references if script_warning([("", t)])]
        return names | {"title": titles[0], "query": queries[0], "summary": references, **row}

    def _example(self, row: Row, language: str, is_test: bool, is_whole: bool) -> Example:
        """Return a docset's row as an example for a trainer.

        Unjudged sentences would pass for negative, so they are left out unless `is_whole`. The
        ranking has the positive sentences first, and then the lead. If `is_test`, it is the lead
        alone, which knows nothing of the references.
        """
        labels, ranks = (row[name] for name in _LABELS[self.labels or "model"][:2])
        if self.labels == "model":
            # A person's verdict comes first here, since a trainer takes only one list.
            is_corrected = [source == "corrected" for source in row["label_source"]]
            confirmed = {n for n, label in enumerate(row["label"]) if label and is_corrected[n]}
            labels = [1 if n in confirmed else each for n, each in enumerate(labels)]
            ranks = [row["weight_sum"][n] if n in confirmed else r for n, r in enumerate(ranks)]
        judged = [number for number, label in enumerate(labels) if is_whole or label is not None]
        sentences = [single_spaced(row["sentences"][number]) for number in judged]
        positive = [place for place, number in enumerate(judged) if labels[number]]
        summary = [each for text in row["summary"] for each in summary_sentences(text, language)]
        score = partial(
            self._mean_f, language, "\n".join(sentences[n] for n in positive), "\n".join(summary)
        )
        chosen = sorted(positive, key=lambda n: -ranks[judged[n]])
        documents, is_headline = ([row[k][n] for n in judged] for k in ("documents", "is_headline"))
        lead = _lead(sentences, documents, is_headline, language)
        ranking = lead if is_test else list(dict.fromkeys(chosen + lead))
        return Example(sentences, summary, chosen, score, ranking)

    def _mean_f(self, language: str, extract: str, summary: str) -> float:
        scores = (self._rouge(language).score(extract, [summary], f"rouge-{n}").f for n in "12l")
        return round(fmean(scores), 5)


def _lead(
    sentences: list[str], documents: list[str], is_headline: list[bool], language: str
) -> list[int]:
    """Rank the documents' first sentences, then their second ones, and so on.

    Headlines, fragments and repeats come last.
    """
    # Here, since it brings SciPy, which a plain export does without.
    from corpusdb.summarize.features import eligible

    body = ["" if skip else each for each, skip in zip(sentences, is_headline, strict=True)]
    seen, keys = Counter[tuple[bool, str]](), []
    for is_fit, document in zip(eligible(body, language), documents, strict=True):
        seen[is_fit, document] += 1
        keys.append((not is_fit, seen[is_fit, document]))
    return sorted(range(len(keys)), key=keys.__getitem__)
