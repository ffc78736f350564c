"""Tells what kind of input a file is, by its content and NIST's naming."""

import re
from pathlib import PurePath
from typing import Literal

from corpusdb.errors import BrokenFileError
from corpusdb.formats import names
from corpusdb.formats.decoding import peek
from corpusdb.formats.peak import is_peak
from corpusdb.formats.textless import HASH

Kind = Literal[
    "document", "topic", "summary", "pyramid", "annotation",
    "text", "docsets", "restored", "ottawa", "collection", "peak",
]  # fmt: skip
"""`text` may be a document or a line-aligned file, which only its neighbours can tell. `docsets`
is the JSONL form and `restored` an export without text. A `collection` has been cut into sections.
`peak` is ClausIE's output or a matrix of similarities.
"""

HEAD_BYTES = 16_384

_FIRST_TAG = re.compile(r"<([A-Za-z][\w:-]*)")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_DOCUMENT = re.compile(r"<DOCNO\s*>|<DOC\s+id\s*=[^<>]*[^/<>]>", re.I)
_TOPIC = re.compile(r"<num\s*>|<docset[A-Z]\b", re.I)
_OTTAWA = re.compile(r"<collection\s+name\s*=[^<>]*>\s*<document\s+name\s*=")
_DOCSETS = re.compile(r'"(?:documents|references|scus|peers)"\s*:\s*\[')
_BY_ROOT: dict[str, Kind] = {
    "pyramid": "pyramid",
    "Pyramid": "pyramid",
    "peerAnnotation": "annotation",
    "TACtaskdata": "topic",
}
_BY_SUFFIX: dict[str, Kind] = {".pyr": "pyramid", ".pan": "annotation"}
_TEXT_SUFFIXES = (".txt", ".summary", ".label")
_ROW_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv")


def is_litter(parts: tuple[str, ...]) -> bool:
    """Whether a path is a backup or a Mac's shadow of a file, which can look like the real one."""
    name = parts[-1].lower()
    is_backup = name.endswith(("~", ".bak", ".orig", ".swp"))
    return is_backup or name.startswith("._") or "__MACOSX" in parts


def detect(name: str, head: bytes) -> Kind | None:
    """The kind of a file that starts with `head`, or None for an unrelated one.

    A file whose name promises a kind gets that kind whatever it holds, so that damage is reported
    by the reader and not passed over.
    """
    text = peek(head).lstrip()
    suffix = PurePath(name).suffix.lower()
    if kind := _by_markup(text) if text.startswith("<") else _by_rows(suffix, text):
        return kind

    if is_peak(name, text):
        return "peak"

    named = names.summary_name(name)
    promised = _BY_SUFFIX.get(suffix)
    if not promised and names.is_document_name(name) and (suffix != ".txt" or not text):
        promised = "document"
    if not promised and name.lower().endswith(("topics.sgml", "_topics.xml")):
        promised = "topic"
    if promised and not text:
        raise BrokenFileError("empty", "is empty; replace it with a good copy or remove it")
    if promised or (named and not named.annotator):
        return promised or "summary"
    return "ottawa" if suffix == ".scu" else "text" if suffix in _TEXT_SUFFIXES else None


def _by_markup(text: str) -> Kind | None:
    text = _COMMENT.sub("", text)
    first = _FIRST_TAG.search(text)
    if not first or first[1] in _BY_ROOT:
        return _BY_ROOT[first[1]] if first else None
    if first[1].lower() != "doc" and "<topic" in text.lower() and _TOPIC.search(text):
        return "topic"
    if first[1].lower() == "doc" or _DOCUMENT.search(text):
        return "document"
    return "ottawa" if _OTTAWA.search(text) else None


def _by_rows(suffix: str, text: str) -> Kind | None:
    if suffix == ".parquet":
        # Its column names stand at its end.
        return "restored" if text.startswith("PAR1") else None
    if suffix == ".jsonl" and _DOCSETS.search(text):
        return "docsets"
    is_card = '"corpusdb_version"' in text
    return "restored" if suffix in _ROW_SUFFIXES and HASH in text.lower() and not is_card else None
