"""Parses the SGML of newswire documents and topic files, which is often not valid XML."""

import html
import re
from collections.abc import Iterator
from functools import cache
from html.entities import html5

from corpusdb.errors import BrokenFileError
from corpusdb.formats.parsing.values import normalize

# A value is never tried a second way, which would take exponential time on an unclosed tag.
_VALUE = r"""(?>(?:"[^"]*"|'[^']*')(?=[\s/>])|[^\s<>]+)"""
_TAG = re.compile(rf"</?[A-Za-z][\w:-]*+(?:\s++[\w:-]++\s*+=\s*+{_VALUE})*+\s*+/?>")
_CLOSERS = {"<!--": "-->", "<![CDATA[": "]]>"}
_OPENER = re.compile("|".join(map(re.escape, _CLOSERS)))
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
# Wire services' typesetting codes are two capitals (&QL;) or a control character (&Cx1f;).
_TYPESETTING = re.compile(r"(?![LG]T)[A-Z]{2}|(?i:q[lcr]|[lu]r|ht|cx\w\w)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f\ufeff]")


@cache
def _tags(name: str) -> re.Pattern[str]:
    return re.compile(rf"<(/?){name}(?:\s[^<>]*)?>", re.I)


def without_comments(text: str) -> str:
    """Return `text` with comments gone and CDATA escaped. Line numbers stay as they were."""
    last = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items() if opener in text}
    pieces, at = list[str](), 0
    for found in _OPENER.finditer(text) if last else ():
        if at <= found.start() and found.end() <= last[found[0]]:
            end = text.index(_CLOSERS[found[0]], found.end())
            inside = text[found.end() : end]
            kept = "\n" * inside.count("\n") if found[0] == "<!--" else html.escape(inside)
            pieces += text[at : found.start()], kept
            at = end + len(_CLOSERS[found[0]])
    return "".join([*pieces, text[at:]])


def blocks(text: str, name: str) -> Iterator[tuple[int, str]]:
    """Yield the line and the source of each `name` element. One that is not closed is refused."""
    start = None
    line, counted = 1, 0
    for tag in _tags(name).finditer(text):
        if not tag[1]:
            if start is not None:
                break
            start = tag.start()
            line, counted = line + text.count("\n", counted, start), start
        elif start is not None:
            yield line, text[start : tag.start()]
            start = None
    if start is not None:
        message = f"<{name}> is never closed, so the file seems cut short; get a whole copy"
        raise BrokenFileError("truncated", message, line)


def split_at(source: str, name: str) -> list[str]:
    """Cut `source` at the tags of `name`. The pieces at odd indexes are inside those elements."""
    pieces = [""]
    position = 0
    for tag in _tags(name).finditer(source):
        pieces[-1] += source[position : tag.start()]
        position = tag.end()
        is_inside = len(pieces) % 2 == 0
        if bool(tag[1]) == is_inside and not tag[0].endswith("/>"):
            pieces.append("")
    pieces[-1] += source[position:]
    return pieces


def field(source: str, name: str) -> str | None:
    """Return the plain text of the first `name` element, if there is any."""
    tags = _tags(name)
    opening = tags.search(source)
    if not opening or opening[1] or opening[0].endswith("/>"):
        return None
    # SGML lets an end tag go; the field then runs to the next tag.
    closing = tags.search(source, opening.end()) or _TAG.search(source, opening.end())
    return plain(source[opening.end() : closing.start() if closing else None]) or None


def attribute(source: str, name: str) -> str | None:
    """Return an attribute of the tag that `source` starts with."""
    found = re.match(rf"""<[^<>]*?\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", source, re.I)
    return (plain(found[found.lastindex or 1]) or None) if found else None


def plain(source: str) -> str:
    """Return `source` as one line of text, with tags dropped and entities decoded."""
    if "<" in source:
        source = _TAG.sub(" ", source)
    if "&" in source:
        source = _ENTITY.sub(_decode_entity, source)
    text = " ".join(source.split())
    if not text.isprintable():
        text = " ".join(_CONTROL.sub(" ", text).split())
    return normalize(text)


def _decode_entity(found: re.Match[str]) -> str:
    name = found[1]
    if _TYPESETTING.fullmatch(name):
        return " "
    if name.startswith("#"):
        return html.unescape(found[0])
    # An unknown name may be ordinary text, as in "R&D; and so on".
    return html5.get(f"{name};") or html5.get(f"{name.lower()};", found[0])


def undefined_entities(text: str) -> list[re.Match[str]]:
    """Return the entities that XML does not define and that `plain` replaces."""
    return [
        found
        for found in _ENTITY.finditer(text)
        if found[1][0] != "#"
        and found[1] not in ("amp", "lt", "gt", "quot", "apos")
        and _decode_entity(found) != found[0]
    ]
