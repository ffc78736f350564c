"""Decides in which docsets `score` works, and which docset each file belongs to."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from corpusdb.errors import CorpusError
from corpusdb.metrics.rouge import MEASURES
from corpusdb.pipeline import basis
from corpusdb.pipeline.selection import Chosen, select_docsets
from corpusdb.pipeline.summary_files import SummaryFile


def choose_docsets(
    connection: Connection,
    metric: str,
    files: Sequence[SummaryFile],
    docsets: Collection[str],
    datasets: Collection[str],
) -> dict[Chosen, list[SummaryFile]]:
    """Each docset with its files or, if none is given, each that has stored peers to score."""
    peers = basis.with_summaries(connection, "peer")
    if metric in MEASURES:
        ready, needs = basis.with_summaries(connection, "reference"), "references"
    elif metric == "pyramid":
        ready, needs = basis.with_pyramids(connection), "annotations"
        peers = basis.with_annotations(connection)
    else:
        ready = basis.with_worded_pyramids(connection)
        needs = "a pyramid, which `corpusdb autopyramid` can make"

    chosen = select_docsets(connection, docsets, datasets)
    work: defaultdict[Chosen, list[SummaryFile]] = defaultdict(list)
    by_name: defaultdict[str, list[Chosen]] = defaultdict(list)
    for docset in select_docsets(connection, (), datasets):
        by_name[docset.docset].append(docset)
    for file in files:
        work[_docset_of(file, by_name, set(docsets))].append(file)
    # What was asked for by name may not be passed over.
    for docset in work or (chosen if docsets else ()):
        if docset.id not in ready and metric in MEASURES:
            raise CorpusError(f"{docset.docset} has no reference; add some with `corpusdb build`")
        if docset.id not in ready:
            raise basis.no_pyramid(docset.docset)
    if not files:
        work.update({docset: [] for docset in chosen if docset.id in ready and docset.id in peers})
    if work:
        return work
    raise CorpusError(
        f"no chosen docset has both peers and {needs}; add them with `corpusdb build`, or name"
        " files to score"
    )


def _docset_of(file: SummaryFile, by_name: dict[str, list[Chosen]], given: set[str]) -> Chosen:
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
