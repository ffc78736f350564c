"""Tells what kind of input a file is, by its content and NIST's naming."""

import re
from typing import Literal

from corpusdb.errors import BrokenFileError
from corpusdb.formats import names
from corpusdb.formats.decoding import peek

Kind = Literal["document", "topic", "summary", "pyramid", "annotation"]

HEAD_BYTES = 16_384

_FIRST_TAG = re.compile(r"<([A-Za-z][\w:-]*)")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_DOCUMENT = re.compile(r"<DOCNO\s*>|<DOC\s+id\s*=[^<>]*[^/<>]>", re.I)
_TOPIC = re.compile(r"<num\s*>", re.I)
_BY_ROOT: dict[str, Kind] = {"pyramid": "pyramid", "peerAnnotation": "annotation"}
_BY_SUFFIX: dict[str, Kind] = {".pyr": "pyramid", ".pan": "annotation"}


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
    if text.startswith("<") and (first := _FIRST_TAG.search(_COMMENT.sub("", text))):
        if first[1] in _BY_ROOT:
            return _BY_ROOT[first[1]]
        if first[1].lower() == "doc" or _DOCUMENT.search(text):
            return "document"
        if "<topic" in text.lower() and _TOPIC.search(text):
            return "topic"

    named = names.summary_name(name)
    promised = _BY_SUFFIX.get(name[-4:].lower())
    if not promised and names.is_document_name(name):
        promised = "document"
    if not promised and name.lower().endswith("topics.sgml"):
        promised = "topic"
    if promised and not text:
        raise BrokenFileError("empty", "is empty; replace it with a good copy or remove it")
    return promised or ("summary" if named and not named.annotator else None)
