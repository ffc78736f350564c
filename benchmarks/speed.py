"""Prints the speed figures of docs/figures.md: `python -m benchmarks.speed`. Takes minutes."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks import shared
from benchmarks.measure import cold_build
from benchmarks.shared import Docset
from corpusdb.matching.copeck import TwoWayMatcher, match_sentences
from corpusdb.matching.span import match_spans
from corpusdb.text.sentences import sentence_spans

_PERL = Path(__file__).with_name("two_way.pl")
_BUILDS = 3


def measure(docset: Docset, totals: defaultdict[str, float]) -> None:
    """Time the three matchers on one docset, in turn, so that a busy machine slows them alike."""
    source = [sentence for sentence in docset.sentences if not sentence.is_headline]
    summary = [
        (
            peer.text[start:end],
            any(p.has_scu and p.span and start < p.span[1] <= end for p in peer.parts),
        )
        for peer in docset.peers
        for start, end in sentence_spans(peer.text)
    ]
    lines = "\n".join([*(s.text for s in source), "", *(text for text, _ in summary), ""])
    perl = subprocess.run(["perl", _PERL], input=lines.encode(), capture_output=True, check=True)

    for name, matcher in (("span", match_spans), ("copeck", match_sentences)):
        start = time.perf_counter()
        matcher(docset.sentences, docset.peers)
        totals[name] += time.perf_counter() - start

    ours = TwoWayMatcher(source)
    for (text, has_scu), line in zip(summary, perl.stdout.splitlines(), strict=True):
        seconds, *hits = line.split()
        totals["perl"] += float(seconds)
        totals["perl_bearing"] += float(seconds) * has_scu
        totals["sentences"] += 1
        totals["same"] += {source[int(n)] for n in hits} == {hit for hit, _ in ours.find(text)}


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    if not shutil.which("perl") or subprocess.call(["perl", "-MString::Approx", "-e1"]):
        sys.exit("the baseline needs Perl's String::Approx: apt-get install libstring-approx-perl")
    totals: defaultdict[str, float] = defaultdict(float)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "duc.db")
        builds = [cold_build(file, *shared.DUC) for _ in range(_BUILDS)]
        for docset in shared.annotated_docsets(file):
            measure(docset, totals)
    totals["build"] = statistics.median(each.seconds for each in builds)

    print("| what | seconds | times faster than String::Approx | than its SCU-bearing share |")
    print("| --- | --- | --- | --- |")
    for name, title in (
        ("perl", f"String::Approx, {totals['sentences']:,.0f} peer sentences"),
        ("span", "span matcher"),
        ("copeck", "copeck matcher"),
        ("build", f"cold `build`, median of {_BUILDS}"),
    ):
        ratios = (f"{totals[base] / totals[name]:.1f} |" for base in ("perl", "perl_bearing"))
        print(f"| {title} | {totals[name]:.2f} |", *ratios)
    print(f"\nPeak memory of `build`: {max(each.megabytes for each in builds):.0f} MB.")
    same = totals["same"] / totals["sentences"]
    print(f"copeck has the same hits as String::Approx on {same:.2%} of the sentences.")


if __name__ == "__main__":
    main()
