"""Makes larger inputs out of the shared data, in a folder that is then thrown away."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.shared import DUC, REALSUMM, SHARED

_DOCSET = re.compile(rb"D06(?=\d\d)")
# An id such as APW19990707.0181 gets another decade, so that each copy is a document of its own.
_DECADE = re.compile(rb"(?<=[A-Z]{3})(19|20)\d(?=\d{5}\.\d{4})")


def _copy(file: Path, to: Path, number: int, docsets: bool) -> None:
    def renamed(text: bytes) -> bytes:
        text = _DECADE.sub(lambda found: found[1] + b"%d" % number, text)
        return _DOCSET.sub(b"D%d" % (20 + number), text) if docsets else text

    target = to / renamed(bytes(file.relative_to(DUC[0]))).decode()
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and file.suffix == ".sgml":
        target = target.with_name(f"{number}_{target.name}")
    target.write_bytes(renamed(file.read_bytes()))


def _files() -> list[Path]:
    return [file for file in sorted(DUC[0].rglob("*")) if file.is_file()]


def more_docsets(to: Path, times: int) -> Path:
    """All of DUC 2006, each time under other names."""
    for number in range(times):
        for file in _files():
            _copy(file, to, number, docsets=True)
    return to


def more_documents(to: Path, times: int, docset: str = "D0601") -> Path:
    """One docset with each document repeated, so that its places and labels grow too."""
    for file in _files():
        if docset in str(file.relative_to(DUC[0])):
            for number in range(times if docset in file.parent.name else 1):
                _copy(file, to, number, docsets=False)
    return to


def articles(count: int) -> Iterator[dict[str, str]]:
    """Rows in CNN/DailyMail's columns, from RoSE's and REALSumm's. No two have the same text."""
    rose = (SHARED / "open/rose/cnn_dailymail.jsonl").read_text("utf-8").strip().split("\n")
    pairs = [(row["article"], row["highlights"]) for row in map(json.loads, rose)]
    documents, references = (
        (REALSUMM / name).read_text("utf-8").strip().split("\n")
        for name in ("documents.txt", "references.txt")
    )
    pairs += zip(
        documents, (re.sub(r"\s*</?t>\s*", "\n", t).strip() for t in references), strict=True
    )
    for number, (text, summary) in enumerate(islice(cycle(pairs), count)):
        yield {
            "article": f"{re.sub(r'</?t>', '', text)} This is story {number}.",
            "highlights": f"{summary}\nThis is story {number}.",
            "id": hashlib.sha1(b"%d" % number).hexdigest(),
        }
