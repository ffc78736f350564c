"""`--metric pyramid`: the scores that follow from people's annotations and sentence labels."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.matching.records import Peer
from corpusdb.matching.span import match_spans
from corpusdb.metrics.pyramid import ideal_weight, score_annotation, share_of
from corpusdb.metrics.signature import signature
from corpusdb.pipeline.basis import load_basis
from corpusdb.pipeline.load import load_sentences
from corpusdb.pipeline.selection import Chosen, docset_rows
from corpusdb.pipeline.summary_files import SummaryFile
from corpusdb.pipeline.training_sets import linked_scus
from corpusdb.text.words import split_words, squeeze

_ANNOTATED = signature("pyramid", stat="modified", source="annotation")
_TRACED = signature("pyramid", stat="modified", source="sentence-labels")


class PeopleScore(NamedTuple):
    summary: str
    score: float
    signature: str


def stored_scores(connection: Connection, docset: Chosen) -> list[PeopleScore]:
    """One for each annotation."""
    rows = docset_rows(connection, "peer_score", docset, ["peer", "annotator"])
    return [PeopleScore(row["peer"], row["modified_score"], _ANNOTATED) for row in rows]


def file_scores(
    connection: Connection, docset: Chosen, files: Sequence[SummaryFile], warnings: list[str]
) -> list[PeopleScore]:
    """By a file's own annotation, else by those of its text, else by its sentences' labels."""
    annotated: defaultdict[str, list[float]] = defaultdict(list)
    query = select(db.annotation.c.text, db.annotation.c.modified_score)
    for text, score in connection.execute(query.filter_by(docset_id=docset.id)):
        annotated[squeeze(text)].append(score)
    scores: dict[int, tuple[float, str]] = {}
    for number, file in enumerate(files):
        own = [score_annotation(file.annotation).modified_score] if file.annotation else []
        if own := own or annotated[squeeze(file.text)] or ([] if file.text else [0.0]):
            scores[number] = round(sum(own) / len(own), 4), _ANNOTATED
    if rest := {number: file for number, file in enumerate(files) if number not in scores}:
        scores |= {n: (score, _TRACED) for n, score in _trace(connection, docset, rest).items()}
        warnings.append(
            "a summary that nobody annotated gets the SCUs of the labelled source sentences that it"
            " copies, and none for its other text; --metric auto judges all of it"
        )
    return [PeopleScore(file.path, *scores[number]) for number, file in enumerate(files)]


def _trace(
    connection: Connection, docset: Chosen, files: dict[int, SummaryFile]
) -> dict[int, float]:
    labels = docset_rows(connection, "sentence_label", docset, [], "label <> 'unjudged'")
    if not labels:
        raise CorpusError(
            f"{files[min(files)].path}: nobody annotated it, and {docset.docset} has no labelled"
            " sentence to score it by; give --metric auto"
        )
    words = {row["sentence_id"]: len(split_words(row["text"])) for row in labels}
    linked = linked_scus(connection, docset)
    peers = [Peer(number, file.text, ()) for number, file in files.items()]
    weights: dict[int, dict[int, int]] = {number: {} for number in files}
    for number, sentence, shown, _ in match_spans(
        load_sentences(connection, docset.id), peers
    ).picks:
        # Three quarters of a sentence, as for a negative label.
        if sentence in words and 4 * shown >= 3 * words[sentence]:
            weights[number] |= {scu.uid: scu.weight for scu in linked[sentence]}
    pyramid = load_basis(connection, docset.id).pyramid
    ideal = ideal_weight([scu.weight for scu in pyramid.scus], pyramid.reference_count)
    return {number: share_of(sum(own.values()), ideal) for number, own in weights.items()}
