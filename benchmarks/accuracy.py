"""Prints the accuracy figures of docs/figures.md: `python -m benchmarks.accuracy`."""

import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks import shared
from benchmarks.answers import Tally, compare_links, compare_scores, compare_shares
from benchmarks.edited_peers import EDITS, check_edit, headlines
from benchmarks.inferred_links import count_inferred
from benchmarks.shared import Docset
from corpusdb import Corpus
from corpusdb.matching.copeck import TwoWayMatcher
from corpusdb.text.sentences import sentence_spans

# The matcher's thresholds were chosen on DUC 2006, so DUC 2007 is the unseen data.
GROUPS = {"DUC 2006": "D06", "DUC 2007": "D07", "both": "D"}
OWN = ("exact", "inexact", "unplaced", "wrong")
_REALSUMM = """
REALSumm: {scores_equal:,} of {scores:,} scores equal the share of labels that are 1.
Inference places {placed:,} of those {contributors:,} labels, as {links:,} links.
Of {sentences:,} sentences, {by_elimination:,} are positive and {negative:,} negative."""


def total(tally: Tally, prefix: str = "") -> Counter[str]:
    """The counts of the docsets whose names start with `prefix`."""
    return sum((counts for name, counts in tally.items() if name.startswith(prefix)), Counter())


def count_placed(corpus: Corpus) -> Tally:
    """Peer `contributors`, SCU 0 aside, and those with every part `placed`."""
    tally: Tally = defaultdict(Counter)
    for row in corpus.query(
        "SELECT docset, count(reason) = 0 AS every"
        " FROM contributor_source WHERE scu_uid <> 0 GROUP BY docset, contributor_id"
    ):
        tally[row["docset"]].update(contributors=1, placed=row["every"])
    return tally


def count_judged(corpus: Corpus) -> Tally:
    """The `sentences` of the annotated docsets, and those that are `judged`."""
    tally: Tally = defaultdict(Counter)
    for row in corpus.query("SELECT * FROM topic_coverage WHERE annotations > 0"):
        judged = row["positive"] + row["negative"]
        tally[row["docset"]].update(sentences=row["sentences"], judged=judged)
    return tally


def count_copeck(docsets: Sequence[Docset]) -> Tally:
    """The paper's Table 2: how many SCU-bearing peer sentences and reference sentences match."""
    tally: Tally = defaultdict(Counter)
    for docset in docsets:
        matcher, counts = TwoWayMatcher(docset.sentences), tally[docset.name]
        for peer in docset.peers:
            # Reversed, so that each contributor is left with its first part.
            ends = {p.contributor_id: p.span[1] for p in peer.parts[::-1] if p.span and p.has_scu}
            for start, end in sentence_spans(peer.text):
                if any(start < at <= end for at in ends.values()):
                    counts.update(bearing=1, found=int(bool(matcher.find(peer.text[start:end]))))
        for text in docset.references:
            for start, end in sentence_spans(text):
                counts.update(reference=1, matched=int(bool(matcher.find(text[start:end]))))
    return tally


def count_edit(docsets: Sequence[Docset], edit: str, peers: int, mixed: bool = False) -> Tally:
    """`check_edit` on each docset. Strangers come from docsets of other topics."""
    tally: Tally = defaultdict(Counter)
    docsets = [docset for docset in docsets if edit != "headline" or headlines(docset.sentences)]
    for docset in docsets:
        others = [other.sentences for other in docsets if other.name[:5] != docset.name[:5]]
        rng = random.Random(f"{docset.name} {edit} {mixed}")
        tally[docset.name] = check_edit(
            docset.sentences, EDITS[edit], peers, rng, others if mixed else ()
        )
    return tally


def _row(title: str, tally: Tally, part: str, *whole: str, form: str = ".1%") -> None:
    totals = (total(tally, prefix) for prefix in GROUPS.values())
    sizes = ((counts[part], sum(counts[name] for name in whole)) for counts in totals)
    print(f"| {title} |", *(f"{count / size:{form}} of {size:,} |" for count, size in sizes))


def _print_realsumm() -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Corpus(Path(folder, "realsumm.db"))
        corpus.build(shared.REALSUMM)
        print(_REALSUMM.format(**corpus.status().total, **total(compare_shares(corpus))))


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "duc.db")
        corpus = Corpus(file)
        corpus.build(shared.DUC)
        docsets = list(shared.annotated_docsets(file))
        twice = corpus.agreement(docset="D0631")[0]
        print("Alpha on D0631 is {alpha:.3f}, from {low:.3f} to {high:.3f}.\n".format(**twice))
        print("| check |", *(f"{name} |" for name in GROUPS))
        print("| --- | --- | --- | --- |")
        _row("official scores reproduced", compare_scores(corpus), "scores_equal", "scores")
        for matcher in ("span", "copeck"):
            corpus.label(matcher)
            placed, links = count_placed(corpus), compare_links(corpus)
            _row(f"{matcher}: contributors placed", placed, "placed", "contributors")
            _row(f"{matcher}: source sentences judged", count_judged(corpus), "judged", "sentences")
            _row(f"{matcher}: Ottawa's links recovered", links, "recovered", "ottawa")
            _row(f"{matcher}: the same, by equal text only", links, "equal", "ottawa")
            _row(f"{matcher}: the same, near copies allowed", links, "near", "ottawa")
            _row(f"{matcher}: Ottawa's links overlooked", links, "overlooked", "ottawa")
            _row(f"{matcher}: links, times Ottawa's", links, "ours", "ottawa", form=".3f")

    copeck = count_copeck(docsets)
    _row("copeck: SCU-bearing peer sentences found (paper: 92%)", copeck, "found", "bearing")
    _row("copeck: reference sentences matched (paper: 2%)", copeck, "matched", "reference")
    mixed: Tally = defaultdict(Counter)
    for edit in EDITS:
        _row(f"exact span, {edit}", count_edit(docsets, edit, peers=10), "exact", *OWN)
        for name, counts in count_edit(docsets, edit, peers=10, mixed=True).items():
            mixed[name] += counts
    _row("mixed: own parts with the exact span", mixed, "exact", *OWN)
    _row("mixed: own parts in a wrong sentence", mixed, "wrong", *OWN, form=".2%")
    _row("mixed: other docsets' parts placed", mixed, "stranger_placed", "stranger", form=".2%")
    for name, labels_only in (("inferred links", False), ("from SCU labels alone", True)):
        hidden = count_inferred(docsets, labels_only)
        _row(f"{name}: precision", hidden, "right", "inferred")
        _row(f"{name}: recall", hidden, "right", "marked")
    _print_realsumm()


if __name__ == "__main__":
    main()
