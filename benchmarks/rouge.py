"""Checks ROUGE against ROUGE-1.5.5's own output, and times it against `rouge-score`."""

import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from benchmarks.shared import ANSWERS, MISSING, ROUGE, is_present, table
from corpusdb.formats.summary_files import read_summary_files
from corpusdb.metrics import ROUGE_MEASURES
from corpusdb.metrics.rouge import Rouge
from corpusdb.text import porter

_ROW = re.compile(r"^\S+ (\S+) Eval (\S+)-(\w)\.(\w+) R:(\S+) P:(\S+) F:(\S+)", re.M)
_THEIR_NAMES = {"rouge-1": "rouge1", "rouge-2": "rouge2", "rouge-l": "rougeLsum"}
_TIMED_DOCSETS = 10


def _texts(folder: str) -> dict[str, dict[str, str]]:
    texts: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for file in read_summary_files([str(ROUGE / folder)]):
        docset, _, author = file.path.rpartition("/")[2].rpartition(".")
        texts[docset][author] = file.text
    return texts


def count_equal() -> tuple[Counter[str], Counter[str]]:
    """For each measure, NIST's rows whose recall, precision and F we have, and all its rows."""
    peers, models, rouge = _texts("peers"), _texts("models"), Rouge()
    equal, rows = Counter[str](), Counter[str]()
    found = _ROW.findall((ANSWERS / "rouge" / "duc2006.out").read_text())
    for name, docset, left_out, peer, *theirs in sorted(found, key=lambda row: (row[1], row[3])):
        if (measure := name.lower()) in ROUGE_MEASURES:
            references = [text for author, text in models[docset].items() if author != left_out]
            ours = rouge.score(peers[docset][peer], references, measure)
            rows[measure] += 1
            equal[measure] += [f"{value:.5f}" for value in ours] == theirs
    return equal, rows


def _times() -> Iterator[list[str]]:
    from rouge_score.rouge_scorer import RougeScorer

    peers, models = _texts("peers"), _texts("models")
    work = [
        (text, list(models[docset].values()))
        for docset in sorted(peers)[:_TIMED_DOCSETS]
        for text in peers[docset].values()
    ]
    for measures in (["rouge-1", "rouge-2"], list(_THEIR_NAMES)):
        porter.STEMS.clear()
        start, ours = time.perf_counter(), Rouge()
        for text, references in work:
            for measure in measures:
                ours.score(text, references, measure)
        middle = time.perf_counter()
        theirs = RougeScorer([_THEIR_NAMES[measure] for measure in measures], use_stemmer=True)
        for text, references in work:
            theirs.score_multi(references, text)
        own, peer = middle - start, time.perf_counter() - middle
        yield [
            f"{', '.join(measures)} of {len(work)} summaries",
            f"{own:.2f}",
            f"{peer:.2f}",
            f"{peer / own:.1f}",
        ]


def main() -> None:
    if not is_present():
        sys.exit(MISSING)
    equal, rows = count_equal()
    table(["measure", "rows equal"], ([m, f"{equal[m]:,} of {rows[m]:,}"] for m in ROUGE_MEASURES))
    table(["measures", "seconds", "seconds of `rouge-score`", "times faster"], _times())


if __name__ == "__main__":
    main()
