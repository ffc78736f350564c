"""Makes larger inputs out of DUC 2006 and REALSumm, in a folder that is then thrown away."""

import json
import re
from itertools import cycle, islice
from pathlib import Path

from benchmarks.shared import DUC, REALSUMM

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


def unlabelled_jsonl(to: Path, count: int) -> Path:
    """Docsets of one news article and its reference each. No two have the same text."""
    documents, references = (
        (REALSUMM / name).read_text("utf-8").strip().split("\n")
        for name in ("documents.txt", "references.txt")
    )
    pairs = cycle(zip(documents, references, strict=True))
    with to.open("w") as stream:
        for number, pair in enumerate(islice(pairs, count)):
            text, summary = (re.sub(r"\s*</?t>\s*", "\n", each).strip() for each in pair)
            own = [f"{each}\nThis is story {number}." for each in (text, summary)]
            line = {"docset": f"story-{number}", "documents": own[:1], "references": own[1:]}
            stream.write(json.dumps(line) + "\n")
    return to
