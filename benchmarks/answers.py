"""Compares a corpus with what others published: NIST's scores and the Ottawa corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from benchmarks.shared import ANSWERS
from corpusdb import Corpus

Tally = defaultdict[str, Counter[str]]
"""Counts by docset."""


def compare_scores(corpus: Corpus) -> Tally:
    """`scores`: official rows. `scores_equal`: those with the same score and counts."""
    ours = {
        # Only DUC 2006 has its annotators in the file names.
        (row["docset"], row["peer"], row["annotator"]): row
        for row in corpus.query("SELECT * FROM peer_score")
    }
    tally: Tally = defaultdict(Counter)
    for table in sorted((ANSWERS / "pyramid-scores").glob("*.tsv")):
        for line in table.read_text().splitlines():
            docset, peer, score, scus, repetitions, annotator, *_ = line.split("\t")
            key = docset, peer.lstrip("0"), annotator if table.stem == "duc2006" else None
            row = ours.get(key, {})
            got = [row.get(name) for name in ("modified_score", "scu_count", "repetitions")]
            tally[docset]["scores"] += 1
            tally[docset]["scores_equal"] += got == [float(score), int(scus), int(repetitions)]
    return tally


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _ottawa_links(file: Path) -> Iterator[tuple[str, int]]:
    for line in etree.parse(file).iter("line"):
        for scu in line.iter("scu"):
            yield _letters(line.text or ""), int(scu.attrib["uid"])


def compare_links(corpus: Corpus) -> Tally:
    """Distinct links of sentence text and SCU: `ottawa`'s, `ours`, and those `recovered`.

    Ottawa split sentences its own way, so `recovered` lets either text contain the other;
    `recovered_equal` does not.
    """
    theirs: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)
    for file in ANSWERS.glob("ottawa/*/*.scu"):
        theirs[file.stem[:5] + "".join(file.stem.partition("-")[1:])].update(_ottawa_links(file))
    ours: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)
    for row in corpus.query("SELECT docset, text, scu_uid FROM sentence_scu"):
        ours[row["docset"]].add((_letters(row["text"]), row["scu_uid"]))

    tally: Tally = defaultdict(Counter)
    for docset, links in theirs.items():
        recovered = sum(
            any(uid == our_uid and (text in our or our in text) for our, our_uid in ours[docset])
            for text, uid in links
        )
        tally[docset].update(
            ottawa=len(links),
            ours=len(ours[docset]),
            recovered=recovered,
            recovered_equal=len(links & ours[docset]),
        )
    return tally
