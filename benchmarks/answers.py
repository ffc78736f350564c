"""Compares a corpus with what others published: NIST's scores and the Ottawa corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from lxml import etree
from rapidfuzz import fuzz

from benchmarks.shared import ANSWERS, REALSUMM, body_letters, letters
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


def compare_shares(corpus: Corpus) -> Tally:
    """The same for REALSumm, whose score is the share of a line's labels that are 1."""
    rows = corpus.query("SELECT * FROM peer_score")
    ours = {(row["docset"], row["peer"]): row["modified_score"] for row in rows}
    ids = (REALSUMM / "ids.txt").read_text().split()
    tally: Tally = defaultdict(Counter)
    for file in (REALSUMM / "labels").glob("*.label"):
        for docset, line in zip(ids, file.read_text().splitlines(), strict=True):
            share = round(Fraction(line.count("1"), len(line.split())), 4)
            tally[docset].update(
                scores=1, scores_equal=int(ours[docset, file.stem] == float(share))
            )
    return tally


def _ottawa_links(file: Path) -> Iterator[tuple[str, int]]:
    for line in etree.parse(file).iter("line"):
        for scu in line.iter("scu"):
            yield body_letters(line.text or ""), int(scu.attrib["uid"])


def compare_links(corpus: Corpus) -> Tally:
    """Distinct links of sentence text and SCU: `ottawa`'s, `ours`, and Ottawa's that we have.

    Texts are compared as letters, without datelines. `equal` needs the same text; `recovered` lets
    either contain the other, since Ottawa split sentences its own way; `near` also accepts a near
    copy. `overlooked` counts the links not recovered although a peer shows that very sentence, with
    a part of that SCU in it.
    """
    theirs: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)
    for file in ANSWERS.glob("ottawa/*/*.scu"):
        theirs[file.stem[:5] + "".join(file.stem.partition("-")[1:])].update(_ottawa_links(file))
    ours: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    whole = set()
    for row in corpus.query("SELECT docset, text, scu_uid FROM sentence_scu"):
        # Ottawa ends some datelines in a bare hyphen, and those are not stripped.
        whole.add((row["docset"], row["scu_uid"], letters(row["text"])))
        ours[row["docset"], row["scu_uid"]].add(body_letters(row["text"]))
    marked = defaultdict(list)
    for row in corpus.query(
        "SELECT docset, scu_uid, part.text AS part, annotation.text AS peer"
        " FROM contributor_source AS part JOIN annotation ON annotation.id = annotation_id"
    ):
        marked[row["docset"], row["scu_uid"]].append((letters(row["part"]), letters(row["peer"])))

    tally: Tally = defaultdict(Counter)
    for (docset, _), texts in ours.items():
        tally[docset]["ours"] += len(texts) * (docset in theirs)
    for docset, links in theirs.items():
        for text, uid in links:
            texts = ours[docset, uid]
            recovered = any(text in our or our in text for our in texts)
            is_marked = any(part in text and text in peer for part, peer in marked[docset, uid])
            tally[docset].update(
                ottawa=1,
                equal=int(text in texts or (docset, uid, text) in whole),
                recovered=int(recovered),
                near=int(any(fuzz.partial_ratio(text, our) >= 80 for our in texts)),
                overlooked=int(is_marked and not recovered),
            )
    return tally
