"""Stores extracts as peers, so that `evaluate` can rank them beside the lead and the oracle."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.pipeline.docset import needs
from corpusdb.pipeline.docset.gold_standard import load_reference_texts
from corpusdb.pipeline.docset.kept_peers import keep
from corpusdb.pipeline.docset.languages import language_of
from corpusdb.pipeline.docset.selection import StoredDocset
from corpusdb.pipeline.summarize.candidates import limit_of, load_body
from corpusdb.pipeline.summarize.models import list_models
from corpusdb.summarize.baselines import Lead
from corpusdb.summarize.greedy_rouge import greedy_rouge
from corpusdb.summarize.problem import Search
from corpusdb.text.words import count_words

_ORACLE, _KEPT_FROM = "oracle (bound)", "summarize"
_LIMIT = re.compile(r"\|limit:(\d+)([sw])\|")


def enter_extracts(
    connection: Connection,
    docsets: Sequence[StoredDocset],
    with_baselines: bool,
    warnings: list[str],
) -> None:
    """Keep each system's latest extracts of some docsets as its peers."""
    by_id, extract = {each.id: each for each in docsets}, db.extracted_summary.c
    query = select(extract.docset_id, extract.system, extract.text, db.run_docset.c.signature)
    systems, limits = defaultdict[str, dict[StoredDocset, str]](dict), {}
    signatures: dict[tuple[str, StoredDocset], str] = {}
    for key, system, text, signed in connection.execute(
        query.join(db.run_docset).order_by(extract.id)
    ):
        if key in by_id:
            systems[name := _ORACLE if system.startswith("oracle") else system][by_id[key]] = text
            signatures[name, by_id[key]] = signed
            if (limit := _LIMIT.search(signed)) and (
                name not in ("lead", _ORACLE) or key not in limits
            ):
                limits[key] = int(limit[1]), limit[2] == "s"
    for model in list_models(connection):
        # This warns of the docsets that a model was trained on.
        if used := [d for (_, d), signed in signatures.items() if f"|model:{model.id}|" in signed]:
            model.folds(connection, used, warnings)
    for docset in needs.having(connection, docsets, needs.BODY_SENTENCES) if with_baselines else ():
        if length := limits.get(docset.id) or _length_of_peers(connection, docset):
            for name, text in _baselines(connection, docset, *length).items():
                systems[name].setdefault(docset, text)
    for name, own in systems.items():
        keep(connection, name, {docset: (text, _KEPT_FROM) for docset, text in own.items()})


def _length_of_peers(connection: Connection, docset: StoredDocset) -> tuple[int, bool] | None:
    peers = select(*db.summary.c["text", "kept_from"]).filter_by(docset_id=docset.id, role="peer")
    language = language_of(connection, docset.id)
    words = [
        count_words(t, language) for t, path in connection.execute(peers) if path != _KEPT_FROM
    ]
    return (round(fmean(words)) or 1, False) if words else None


def _baselines(
    connection: Connection, docset: StoredDocset, limit: int, in_sentences: bool
) -> dict[str, str]:
    """Return the texts of a docset's lead and greedy oracle, by their names.

    They are not stored as extracts, since the oracle's would replace the docset's labels.
    """
    sentences = load_body(connection, docset)[1]
    texts, budget = [each.text for each in sentences], limit_of(sentences, limit, in_sentences)
    chosen = {"lead": Lead(sentences).summarize(Search(budget, [], 0, 0)).extract}
    if references := [each.text for each in load_reference_texts(connection, docset.id)]:
        chosen[_ORACLE] = tuple(greedy_rouge(texts, references, budget, sentences[0].language))
    return {name: "\n".join(texts[n] for n in sorted(own)) for name, own in chosen.items()}
