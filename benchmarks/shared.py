"""Finds the licensed data, and prints tables.

`data/` has NIST's folders `duc2006` and `duc2007`, and the samples `tac2009-d0903`, `tac2010`,
`pyreval` and `realsumm`. `answers/` has NIST's score tables as `pyramid-scores/DATASET.tsv`, its
output of ROUGE-1.5.5 as `rouge/duc2006.out`, and Ottawa's .scu files under `ottawa/`.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from corpusdb.db import schema as db
from corpusdb.db.database import Database
from corpusdb.matching.records import Peer, Sentence
from corpusdb.pipeline.docset.annotations import load_peers
from corpusdb.pipeline.docset.gold_standard import load_gold_standard
from corpusdb.pipeline.docset.sentences import load_sentences
from corpusdb.records import TargetPyramid
from corpusdb.text.datelines import dateline_length

SHARED = Path(os.environ.get("CORPUSDB_SHARED") or Path(__file__).parents[2] / "shared")
DATA = SHARED / "data"
DUC = (DATA / "duc2006", DATA / "duc2007")
REALSUMM = DATA / "realsumm"
D0903 = DATA / "tac2009-d0903"
ROUGE = DUC[0] / "NISTeval" / "ROUGE"
ANSWERS = SHARED / "answers"
IS_JUDGED = "picks > 0 AND label <> 'unjudged'"
"""The rows of `sentence_pair` that people saw."""
MISSING = f"the licensed data is not in {SHARED}; CORPUSDB_SHARED names another folder"


def is_present() -> bool:
    return all(folder.is_dir() for folder in (*DUC, REALSUMM, D0903, ANSWERS))


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table in Markdown, a row as soon as it is measured."""
    print("|", " | ".join(head), "|\n|" + "---|" * len(head))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()


def letters(text: str) -> str:
    """`text` with case, spacing and punctuation set aside."""
    return re.sub(r"[\W_]", "", text.lower())


def body_letters(sentence: str) -> str:
    """The same, without a dateline."""
    return letters(sentence[dateline_length(sentence) :])


class Docset(NamedTuple):
    """An annotated docset."""

    name: str
    sentences: list[Sentence]
    peers: list[Peer]
    references: list[str]
    pyramid: TargetPyramid


def annotated_docsets(file: Path) -> Iterator[Docset]:
    """The docsets of a corpus that have peer annotations."""
    with Database(str(file)).read() as connection:
        docsets = select(db.docset.c.id, db.docset.c.name).order_by(db.docset.c.name)
        for docset, name in connection.execute(docsets).all():
            if peers := load_peers(connection, docset):
                texts = select(db.summary.c.text).filter_by(docset_id=docset, role="reference")
                references = list(connection.scalars(texts))
                pyramid = load_gold_standard(connection, docset).pyramid
                yield Docset(name, load_sentences(connection, docset), peers, references, pyramid)
