"""Prints how good `autopyramid`'s pyramids are, beside people's and whole sentences as units.

`python -m benchmarks.units [DATA...] [STUs.txt]` takes names such as `RoSE`. The file has
Lite3Pyramid's units (Zhang and Bansal 2021) for PyrXSum's topics, or for its first ones.
"""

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
from corpusdb.text.models.parser import find_model, parse
from corpusdb.text.sentences import sentence_spans

_LEXICAL = ("--judge", "lexical")
_OURS = {"lexical": _LEXICAL, "default": ()}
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


def _with_whole_sentences(bare: Path) -> Path:
    """Copy the docsets, with each sentence of their references as an SCU."""
    with (file := bare.with_stem("whole")).open("w") as stream:
        for line in map(json.loads, bare.read_text().splitlines()):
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


def _fragments(units: _Units) -> float:
    """Return the share that have a gap, or no subject of a finite verb by spaCy's parse."""
    whole, labels = 0, [label for own in units.values() for label in own]
    for doc in parse(find_model(), labels):
        subjects = (each for each in doc if each.dep_.startswith(("nsubj", "csubj", "expl")))
        tops = (each.head for each in subjects if each.head.dep_ not in ("relcl", "acl", "advcl"))
        verbs = (verb for top in tops for verb in (top, *top.children))
        whole += " ... " not in doc.text and any(
            verb.tag_ in ("VBD", "VBP", "VBZ", "MD") for verb in verbs
        )
    return 1 - whole / len(labels)


def _overlap(units: _Units, theirs: _Units) -> float:
    """Return the mean ROUGE-1 F of each of people's units with its nearest, by docset."""
    rouge = Rouge()
    return fmean(
        fmean(max(rouge.score(u, [scu], "rouge-1").f for u in own) for scu in theirs[docset])
        for docset, own in units.items()
    )


def _described(units: _Units, theirs: _Units) -> list[str]:
    count = fmean(map(len, units.values()))
    return [f"{count:.1f}", f"{_fragments(units):.1%}", f"{_overlap(units, theirs):.3f}"]


def _report(name: str, folder: Path, published: Sequence[str]) -> None:
    (corpus := Corpus(db := folder / "people.db")).build(path := DATA[name](folder))
    people, theirs = people_of(name, corpus).scores, _units(db)
    _without_pyramids(corpus, people, file := folder / "bare.jsonl")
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
    head, rows = ["units a docset", "fragments", "overlap with people's"], []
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
    files = [Path(each) for each in sys.argv[1:] if each not in DATA]
    published = files[0].read_text().splitlines() if files else []
    for name in [each for each in sys.argv[1:] if each in DATA] or ("PyrXSum", "RoSE", "DUC 2007"):
        with tempfile.TemporaryDirectory() as folder:
            _report(name, Path(folder), published)


if __name__ == "__main__":
    main()
