"""Prints how good `autopyramid`'s pyramids are, beside people's and whole sentences as units.

`python -m benchmarks.units [DATA...] [STUs.txt]` takes names such as `RoSE`. The file has
Lite3Pyramid's units (Zhang and Bansal 2021) for PyrXSum's topics, or for its first ones.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks import shared
from benchmarks.measure import cost
from benchmarks.people import (
    DATA,
    Scores,
    docset_correlations,
    interval,
    people_of,
    unseen_coefficients,
)
from corpusdb import Corpus
from corpusdb.metrics.rouge import Rouge
from corpusdb.text.facts.cutting import facts_of
from corpusdb.text.models.parser import find_model
from corpusdb.text.sentences import sentence_spans
from corpusdb.text.words import fold

_LEXICAL = ("--judge", "lexical")
_OURS = {"lexical": _LEXICAL, "default": ()}
_TABLES = {
    "Multi-News": ("spark/multi_news.jsonl", "summary"),
    "ECTSum": ("ectsum/val.jsonl.gz", "summary"),
    "SciTLDR": ("scitldr/dev.jsonl.gz", "target"),
}
_WHOLE = ", whole sentences"
_Units = Mapping[str, Sequence[str]]
"""By docset."""


class Made(NamedTuple):
    units: _Units
    scores: Scores = {}  # noqa: RUF012


def _units(file: Path | str) -> _Units:
    found = defaultdict(list)
    with closing(sqlite3.connect(file)) as plain:
        for docset, label in plain.execute("SELECT docset, scu_label FROM scu_weight"):
            found[docset].append(label)
    return found


def _without_pyramids(corpus: Corpus, scored: Scores, to: Path) -> None:
    """Write just the references and the scored peers."""
    lines: dict[str, dict[str, list[object]]] = {name: defaultdict(list) for name, _ in scored}
    for row in corpus.query("SELECT * FROM summary_text"):
        name, author = row["docset"], row["author"]
        if (name in lines and row["role"] == "reference") or (name, author) in scored:
            lines[name][f"{row['role']}s"].append({"id": author, "text": row["text"]})
    to.write_text("".join(json.dumps({"docset": k, **line}) + "\n" for k, line in lines.items()))


def _with_whole_sentences(docsets: Path) -> Path:
    """Copy the docsets, with each sentence of their references as an SCU."""
    with (file := docsets.with_stem("whole")).open("w") as stream:
        for line in map(json.loads, docsets.read_text().splitlines()):
            texts = (each["text"] for each in line["references"])
            scus = [text[start:end] for text in texts for start, end in sentence_spans(text)]
            print(json.dumps(line | {"scus": scus}), file=stream)
    return file


def _make(file: Path, words: Sequence[str], model: Path) -> Made:
    db = Path(tempfile.mkdtemp(dir=file.parent), "corpus.db")
    # `autopyramid` passes over a docset that came with SCUs.
    for command in ("build", file), ("autopyramid", *words), ("score", *words, "--model", model):
        cost(*command, "--db", db)
    with closing(sqlite3.connect(db)) as plain:
        scores = plain.execute("SELECT docset, summary, score FROM summary_metric")
        return Made(_units(db), {row[:2]: row[2] for row in scores})


def _near_copies(units: _Units) -> float:
    """Return the share that have over 15 words, and share 80% of those with another unit."""
    count = 0
    for own in units.values():
        words = [set(fold(unit).split()) for unit in own]
        for unit, its in zip(own, words, strict=True):
            alike = sum(len(its & other) >= 0.8 * len(its) for other in words)
            count += len(unit.split()) > 15 and alike > 1
    return count / sum(map(len, units.values()))


def _of_tables() -> None:
    """Print the near copies, and the share of the references' words that the units hold."""
    rows = []
    for name, (file, column) in _TABLES.items():
        lines = (gzip.open if file.endswith(".gz") else open)(shared.SHARED / "open" / file, "rt")
        cells = (json.loads(line)[column] for line in lines)
        texts = [cell if isinstance(cell, str) else cell[0] for cell in cells]
        for judge, parser in (("lexical", None), ("default", find_model())):
            units = {text: [fact.text for fact in facts_of(text, parser)] for text in texts}
            held = {text: set(fold(" ".join(own)).split()) for text, own in units.items()}
            share = fmean(word in held[text] for text in units for word in fold(text).split())
            rows.append([name, judge, f"{_near_copies(units):.1%}", f"{share:.1%}"])
    shared.table(["references", "judge", "near copies", "words held"], rows)


def _overlap(units: _Units, theirs: _Units) -> float:
    """Return the mean ROUGE-1 F of each of people's units with its nearest, by docset."""
    rouge = Rouge()
    return fmean(
        fmean(max(rouge.score(u, [scu], "rouge-1").f for u in own) for scu in theirs[docset])
        for docset, own in units.items()
    )


def _described(units: _Units, theirs: _Units) -> list[str]:
    count = fmean(map(len, units.values()))
    return [f"{count:.1f}", f"{_near_copies(units):.1%}", f"{_overlap(units, theirs):.3f}"]


def _report(name: str, folder: Path, published: Sequence[str]) -> None:
    (corpus := Corpus(db := folder / "people.db")).build(path := DATA[name](folder))
    people, theirs = people_of(name, corpus).scores, _units(db)
    _without_pyramids(corpus, people, file := folder / "without_pyramids.jsonl")
    model = unseen_coefficients(db)
    files = {_WHOLE: _with_whole_sentences(file), "": file}
    with ThreadPoolExecutor(2) as pool:
        jobs = {
            judge + units: pool.submit(_make, file, words, model)
            for judge, words in _OURS.items()
            for units, file in files.items()
        }
    made = {judge: job.result() for judge, job in jobs.items()}
    figures = {judge: docset_correlations(people, own.scores) for judge, own in made.items()}
    head, rows = ["units a docset", "near copies", "overlap with people's"], []
    for judge, own in figures.items():
        agreement = interval(own), interval(own - figures[judge.removesuffix(_WHOLE) + _WHOLE])
        rows.append([judge, *agreement, *_described(made[judge].units, theirs)])
    rows.append(["people's", "", "", *_described(theirs, theirs)])
    shared.table([name, "r", "gain", *head], rows)
    if name == "PyrXSum" and published:
        ids = (path / "ids.txt").read_text().split()
        stus = {key: line.split("\t") for key, line in zip(ids, published, strict=False)}
        ours = {judge: {key: own.units[key] for key in stus} for judge, own in made.items()}
        each = ours | {"Lite3Pyramid": stus}
        shared.table(
            [f"{len(stus)} topics", *head], ([k, *_described(each[k], theirs)] for k in each)
        )


def main() -> None:
    if not shared.is_present():
        sys.exit(shared.MISSING)
    _of_tables()
    files = [Path(each) for each in sys.argv[1:] if each not in DATA]
    published = files[0].read_text().splitlines() if files else []
    for name in [each for each in sys.argv[1:] if each in DATA] or ("PyrXSum", "RoSE", "DUC 2007"):
        with tempfile.TemporaryDirectory() as folder:
            _report(name, Path(folder), published)


if __name__ == "__main__":
    main()
