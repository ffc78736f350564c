"""Compares our propositions and ADW with the real ClausIE's and ADW's, on TAC 2009's D0903."""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.shared import D0903, DUC, MISSING, is_present, table
from corpusdb import Corpus
from corpusdb.formats.readers.clausie import read_peak
from corpusdb.records import Extracted, Matrix, Proposition
from corpusdb.text.models import parser
from corpusdb.text.propositions import propositions_of
from corpusdb.text.similarity import SIMILARITIES, load_similarity
from corpusdb.text.words import fold, letters_of

_NEAR = 0.8


def _same(one: Proposition, other: Proposition) -> bool:
    return list(map(letters_of, one[:3])) == list(map(letters_of, other[:3]))


def _near(one: Proposition, other: Proposition) -> bool:
    ours, theirs = (Counter(fold(each.text).split()) for each in (one, other))
    return 2 * (ours & theirs).total() >= _NEAR * (ours.total() + theirs.total())


def _same_start(one: Proposition, other: Proposition) -> bool:
    return _same(one._replace(object=""), other._replace(object=""))


def clausie_lines() -> Iterator[Extracted]:
    """The sentences of all documents but the first, from which the rules were written."""
    for file in sorted((D0903 / "input_clausIE").iterdir())[1:]:
        content = read_peak(file.read_text())
        yield from () if isinstance(content, Matrix) else content


def clausie_agreement(lines: Sequence[Extracted]) -> dict[str, tuple[float, float]]:
    """For each test of likeness: the share of ours that ClausIE has, and of its that we have."""
    ours = propositions_of([line.sentence or "" for line in lines], parser.find_model())
    pairs = list(zip(ours, (line.propositions for line in lines), strict=True))
    tests = {"the same words in each part": _same, "the same subject and predicate": _same_start}
    tests["nearly the same words"] = _near
    return {
        name: (
            float(
                np.mean([any(alike(p, q) for q in theirs) for own, theirs in pairs for p in own])
            ),
            float(
                np.mean([any(alike(p, q) for p in own) for own, theirs in pairs for q in theirs])
            ),
        )
        for name, alike in tests.items()
    }


def real_matrix() -> Matrix:
    matrix = read_peak((D0903 / "matrixSim").read_text())
    assert isinstance(matrix, Matrix)
    return matrix


def _similarity_rows() -> Iterator[list[str]]:
    matrix = real_matrix()
    real = np.array(matrix.values).T
    texts = [each.text for each in matrix.columns], [each.text for each in matrix.rows]
    yield ["the real ADW", "", "", "", f"{(real > 0.6).mean():.1%}"]
    for name in SIMILARITIES:
        ours = load_similarity(name).matrix(*texts)
        # Settings were chosen on the even rows and columns.
        unseen, every = (
            spearmanr(ours[part].ravel(), real[part].ravel())[0]
            for part in (np.s_[1::2, 1::2], ...)
        )
        pearson = np.corrcoef(ours.ravel(), real.ravel())[0, 1]
        yield [
            f"`{name}`",
            *(f"{r:.3f}" for r in (unseen, every, pearson)),
            f"{(ours > 0.6).mean():.1%}",
        ]
        if name == "adw":
            screened = load_similarity(name).matrix(*texts, floor=0.5)
            for floor in (0.5, 0.6):
                kept = (screened > floor).sum()
                print(f"Screening keeps {kept:,} of {(ours > floor).sum():,} pairs above {floor}.")


def _speed_rows(folder: Path) -> Iterator[list[str]]:
    """`ap` on DUC 2006's peers and source sentences at once, from an empty store."""
    corpus = Corpus(folder / "duc.db")
    corpus.build(DUC[0])
    texts = """
        SELECT docset, text FROM document_text WHERE docset IN (SELECT docset FROM scu_weight)
        UNION ALL SELECT docset, text FROM summary_text
        WHERE role = 'peer' AND docset IN (SELECT docset FROM scu_weight)
    """
    files = {
        folder / f"{row['docset']}.M.250.A.{number}": row["text"]
        for number, row in enumerate(corpus.query(texts))
    }
    for file, text in files.items():
        file.write_text(text)
    start = time.perf_counter()
    corpus.score(files, metric="ap", jobs=2)
    seconds = time.perf_counter() - start
    sides = "SELECT count(scu_uid) * (count(*) - count(scu_uid)) AS n FROM passage_proposition"
    pairs = sum(row["n"] for row in corpus.query(f"{sides} GROUP BY docset"))

    # Its walks are cached before the clock starts, which flatters it.
    matrix, adw = real_matrix(), load_similarity("adw")
    sample = [([a.text], [b.text]) for a in matrix.rows[::4] for b in matrix.columns[::30]]
    for _ in range(2):
        start = time.perf_counter()
        for pair in sample:
            adw.matrix(*pair)
    alone = time.perf_counter() - start
    yield ["one pair at a time, on one core", f"{len(sample):,}", f"{alone:.1f}", "1"]
    ratio = pairs / seconds / (len(sample) / alone)
    yield ["`score --metric ap --jobs 2`", f"{pairs:,}", f"{seconds:.0f}", f"{ratio:.0f}"]


def main() -> None:
    if not is_present():
        sys.exit(MISSING)
    with tempfile.TemporaryDirectory() as folder:
        table(["ADW", "pairs", "seconds", "times as many a second"], _speed_rows(Path(folder)))
    lines = list(clausie_lines())
    theirs = sum(len(line.propositions) for line in lines)
    print(f"ClausIE has {theirs} propositions for {len(lines)} sentences.")
    rows = ([name, f"{p:.1%}", f"{r:.1%}"] for name, (p, r) in clausie_agreement(lines).items())
    table(["a match has", "ours that match", "ClausIE's that match"], rows)
    head = ["similarity", "Spearman, odd rows and columns", "Spearman, all", "Pearson, all"]
    table([*head, "pairs above 0.6"], list(_similarity_rows()))


if __name__ == "__main__":
    main()
