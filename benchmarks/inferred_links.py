"""Checks inferred links, on docsets whose real spans are known and then hidden.

Run as a module, it fits the weights of `corpusdb.labelling.inferred_links` on DUC 2006.
"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import shared
from benchmarks.answers import Tally
from benchmarks.shared import Docset
from corpusdb import Corpus
from corpusdb.labelling.inferred_links import FEATURES, Choice, Inference
from corpusdb.matching.records import Peer, Placement, Sentence
from corpusdb.matching.span import Infer, match_spans
from corpusdb.matching.tracing import Trace
from corpusdb.records import TargetPyramid


def count_inferred(docsets: Sequence[Docset], labels_only: bool = False) -> Tally:
    """Links of sentence and SCU: `marked` with spans, `inferred` without, and `right` in both."""
    tally: Tally = defaultdict(Counter)
    for docset in docsets:
        marked = _links(docset.sentences, docset.peers)
        inferred = _links(
            docset.sentences,
            list(map(_without_spans, docset.peers)),
            Inference(_pyramid(docset, labels_only)),
        )
        tally[docset.name].update(
            marked=len(marked), inferred=len(inferred), right=len(marked & inferred)
        )
    return tally


def _without_spans(peer: Peer) -> Peer:
    parts = (part._replace(span=None, is_spanless=True) for part in peer.parts if part.has_scu)
    return replace(peer, parts=tuple(parts))


def _links(
    sentences: Sequence[Sentence], peers: Sequence[Peer], infer: Infer | None = None
) -> set[tuple[int, int]]:
    uids = {part.id: part.scu_uid for peer in peers for part in peer.parts if part.has_scu}
    return {
        (place.sentence_id, uids[place.contributor_part_id])
        for place in match_spans(sentences, peers, infer).placements
        if place.sentence_id and place.contributor_part_id in uids
    }


def _pyramid(docset: Docset, labels_only: bool) -> TargetPyramid:
    """With `labels_only` its SCUs have no contributors, as in REALSumm."""
    labelled = tuple(scu._replace(contributors=()) for scu in docset.pyramid.scus)
    return docset.pyramid._replace(scus=labelled) if labels_only else docset.pyramid


def _choices(docset: Docset, labels_only: bool) -> list[Choice]:
    found: list[Choice] = []

    def note(traced: Sequence[tuple[Peer, Trace]]) -> dict[int, list[Placement]]:
        found.extend(Inference(_pyramid(docset, labels_only)).choices(traced))
        return {}

    match_spans(docset.sentences, list(map(_without_spans, docset.peers)), note)
    return found


def main() -> None:
    """Print the weights, and the precision and recall that each least odds would give."""
    with tempfile.TemporaryDirectory() as folder:
        Corpus(file := Path(folder, "duc.db")).build(shared.DUC[0])
        docsets = list(shared.annotated_docsets(file))
    marked = {(*link, d.name) for d in docsets for link in _links(d.sentences, d.peers)}
    cases = [
        (labels_only, c.features, {(p.sentence_id, c.scu_uid, d.name) for p in c.places})
        for labels_only in (False, True)
        for d in docsets
        for c in _choices(d, labels_only)
    ]
    rows = np.array([features for _, features, _ in cases])
    model = LogisticRegression(fit_intercept=False).fit(rows, [bool(c[2] & marked) for c in cases])
    print(dict(zip(FEATURES, (weights := model.coef_[0].round(2)).tolist(), strict=True)))
    for least, kind in product(np.arange(1, 4.1, 0.25), (False, True)):
        sure = (
            c[2]
            for c, odds in zip(cases, rows @ weights, strict=True)
            if c[0] == kind and odds >= least
        )
        right = len((links := set().union(*sure)) & marked)
        print(
            least,
            "labels only" if kind else "contributors",
            f"{right / len(links):.3f} {right / len(marked):.3f}",
        )


if __name__ == "__main__":
    main()
