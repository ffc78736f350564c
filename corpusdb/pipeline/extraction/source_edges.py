"""Stores the edges between source sentences and SCUs, which `ap` needs as a fitness."""

from collections.abc import Iterator

from corpusdb.errors import MissingPartError
from corpusdb.pipeline.basis import Basis, load_basis, require_unchanged
from corpusdb.pipeline.edges import Comparison, Edges
from corpusdb.pipeline.extraction.units import load_units
from corpusdb.pipeline.extraction.work import Work
from corpusdb.pipeline.selection import Chosen
from corpusdb.text import parser
from corpusdb.text.wordnet_files import find_wordnet, not_found


def ap_similarity(work: Work) -> str:
    """`adw`, unless some docset would need parts of it that are not installed."""
    with work.database.read() as connection:
        if all(load_basis(connection, docset.id).has_imports for docset in work.docsets):
            return "adw"
    try:
        parser.find_model()
        if not find_wordnet():
            raise MissingPartError(not_found())
    except MissingPartError as error:
        work.warnings.append(f"using --similarity lexical for ap, in place of adw: {error}")
        return "lexical"
    return "adw"


def store_source_edges(work: Work, edges: Edges) -> None:
    """Compare the sentences that have not been compared yet, one docset a transaction."""

    def tasks() -> Iterator[tuple[tuple[int, Chosen, Basis], Comparison]]:
        for done, docset in enumerate(work.docsets, 1):
            with work.database.read() as connection:
                basis = load_basis(connection, docset.id)
                imported = edges.imported(connection, docset, basis)
                units = load_units(connection, docset, imported)
                texts = (own for unit in units for own in imported.passages(unit.text).values())
                todo = edges.prepare(connection, docset.id, basis, imported, texts)
            if any(passage.scu_uid is None for passage in todo.passages):
                yield (done, docset, basis), todo

    stage, total = "Comparing sentences with SCUs", len(work.docsets)
    work.progress(stage, 0, total)
    for (done, docset, basis), compared in work.workers.call(tasks()):
        with work.database.write() as connection:
            require_unchanged(connection, docset, basis)
            edges.store(connection, docset.id, basis, compared)
        work.progress(stage, done, total)
    work.progress(stage, total, total)
