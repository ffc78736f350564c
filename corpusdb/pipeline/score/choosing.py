"""Decides in which docsets `score` works, and which docset each file belongs to."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import SummaryFile
from corpusdb.metrics.metric import Need
from corpusdb.pipeline.docset.needs import (
    ANNOTATIONS,
    ANY_PYRAMID,
    BODY_SENTENCES,
    PEERS,
    PYRAMID,
    REFERENCES,
    no_pyramid,
)
from corpusdb.pipeline.docset.selection import StoredDocset, in_split, select_docsets

# For each need: what a docset must have, where its peers come from, and the words for a message.
_BY_NEED = {
    "references": (REFERENCES, PEERS, "references"),
    "pyramid": (PYRAMID, PEERS, "a pyramid, which `corpusdb autopyramid` can make"),
    "labels": (ANY_PYRAMID, ANNOTATIONS, "annotations"),
    "documents": (BODY_SENTENCES, PEERS, "documents"),
}


def choose_docsets(
    connection: Connection,
    need: Need,
    files: Sequence[SummaryFile],
    docsets: Collection[str],
    datasets: Collection[str],
    split: str | None,
) -> dict[StoredDocset, list[SummaryFile]]:
    """Return the docsets to score, each with its files.

    If no files are given, return every chosen docset that has peers to score.
    """
    gold, stored, lacking = _BY_NEED[need]
    ready, peers = gold.holders(connection), stored.holders(connection)

    chosen = in_split(connection, select_docsets(connection, docsets, datasets), split)
    work: defaultdict[StoredDocset, list[SummaryFile]] = defaultdict(list)
    by_name: defaultdict[str, list[StoredDocset]] = defaultdict(list)
    for docset in in_split(connection, select_docsets(connection, (), datasets), split):
        by_name[docset.docset].append(docset)
    for file in files:
        work[_docset_of(file, by_name, set(docsets))].append(file)
    # What was asked for by name may not be passed over.
    for docset in work or (chosen if docsets else ()):
        if docset.id not in ready and need in ("references", "documents"):
            raise CorpusError(f"{docset.docset} has no {need[:-1]}; add some with `corpusdb build`")
        if docset.id not in ready:
            raise no_pyramid(docset.docset)
    if not files:
        work.update({docset: [] for docset in chosen if docset.id in ready and docset.id in peers})
    if work:
        return work
    raise CorpusError(
        f"no chosen docset has both peers and {lacking}; add them with `corpusdb build`, or name"
        " files to score"
    )


def _docset_of(
    file: SummaryFile, by_name: dict[str, list[StoredDocset]], given: set[str]
) -> StoredDocset:
    name = file.docset if file.docset in by_name or len(given) != 1 else min(given)
    if name is None:
        raise CorpusError(f"{file.path}: its name does not give its docset; give one --docset")
    if name not in by_name:
        raise CorpusError(
            f"{file.path}: the corpus has no docset {name}; add it with `corpusdb build`, or name"
            " another with --docset"
        )
    if len(by_name[name]) > 1:
        datasets = " and ".join(docset.dataset for docset in by_name[name])
        raise CorpusError(f"{file.path}: {datasets} each have a {name}; choose with --dataset")
    return by_name[name][0]
