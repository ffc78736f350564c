"""The fit step: coefficients for `auto` from a corpus's annotations, with held-out figures."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from corpusdb.db.database import Database
from corpusdb.errors import CorpusError
from corpusdb.formats.atomic import atomic_text_file
from corpusdb.metrics import auto_fit
from corpusdb.metrics.auto import TIERS, Coefficients
from corpusdb.metrics.auto_fit import Annotated, Examples
from corpusdb.metrics.auto_model import AutoModel
from corpusdb.pipeline.basis import load_basis, with_annotations
from corpusdb.pipeline.rows import Rows
from corpusdb.pipeline.selection import Chosen, docset_rows, select_docsets
from corpusdb.pipeline.splits import fold_topics
from corpusdb.pipeline.tiers import choose_tier, pretrained_of
from corpusdb.pipeline.workers import Progress, Workers
from corpusdb.records import Span

COLUMNS = ("tier", "docsets", "pearson", "average_precision", "log_loss")
_FOLDS = 5


def fit(
    database: Database,
    to: Path,
    docsets: Collection[str],
    datasets: Collection[str],
    similarity: str | None,
    entailment: bool | None,
    seed: int,
    workers: Workers,
    progress: Progress,
) -> Rows:
    """Write the model of a tier and of those below it. Returns how each does on unseen topics."""
    if to.suffix.lower() != ".json":
        raise CorpusError(f"{to}: coefficients are written as JSON; end the name in .json")
    with database.read() as connection:
        database.refuse_as_target(to)
        annotated = with_annotations(connection)
        chosen = [d for d in select_docsets(connection, docsets, datasets) if d.id in annotated]
        folds = fold_topics(connection, chosen, _FOLDS, seed)
        data = [(load_basis(connection, d.id).pyramid, _annotated(connection, d)) for d in chosen]
    if len(folds) < 2:
        raise CorpusError(
            "fitting needs annotated peers in two unrelated topics or more; add .pan files with"
            " `corpusdb build`"
        )
    warnings: list[str] = []
    best = choose_tier(similarity, entailment, warnings)
    tiers: dict[str, list[Coefficients]] = {}
    rows = []
    # Opened first, so that a bad path does not cost a whole fit.
    with atomic_text_file(to) as stream:
        for tier in TIERS[: TIERS.index(best) + 1]:
            if tier != "entailment":
                tasks = (partial(Examples, pyramid, peers, tier) for pyramid, peers in data)
                examples = []
                for done, each in workers.call(enumerate(tasks, 1)):
                    examples.append(each)
                    progress(f"Reading docsets for {tier}", done, len(data))
            tiers[tier] = list(_fit_folds(chosen, examples, folds, tier, progress))
            model = AutoModel(
                sorted({d.dataset for d in chosen}), pretrained_of(best), folds, tiers
            )
            unseen = [tiers[tier][model.fold_of(docset.docset)] for docset in chosen]
            figures = auto_fit.evaluate(examples, unseen, tier)
            rows.append({"tier": tier, "docsets": len(chosen), **figures})
        stream.write(model.to_json())
    return Rows(COLUMNS, rows, warnings)


def _fit_folds(
    chosen: Sequence[Chosen],
    examples: Sequence[Examples],
    folds: list[list[str]],
    tier: str,
    progress: Progress,
) -> Iterator[Coefficients]:
    for done, fold in enumerate([[], *folds]):
        progress(f"Fitting {tier}", done, len(folds) + 1)
        seen = [
            own for docset, own in zip(chosen, examples, strict=True) if docset.docset not in fold
        ]
        yield auto_fit.fit(seen, tier)
    progress(f"Fitting {tier}", len(folds) + 1, len(folds) + 1)


def _annotated(connection: Connection, docset: Chosen) -> list[Annotated]:
    found: defaultdict[int, dict[int, list[Span]]] = defaultdict(dict)
    for row in docset_rows(connection, "contributor_source", docset, []):
        spans = found[row["annotation_id"]].setdefault(row["scu_uid"], [])
        if row["peer_end"] is not None:
            spans.append((row["peer_start"], row["peer_end"]))
    order = ["peer", "annotator", "text"]
    rows = docset_rows(connection, "summary_score", docset, order, "annotation_id IS NOT NULL")
    return [Annotated(r["text"], found[r["annotation_id"]], r["modified_score"]) for r in rows]
