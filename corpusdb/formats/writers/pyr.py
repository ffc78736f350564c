"""Writes a pyramid as a .pyr, and an annotation as a .pan, that DUCView opens."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate

from lxml import etree

from corpusdb.formats.parsing.safe_xml import Element, legal
from corpusdb.records import NO_SPAN, Annotation, Contributor, Part, Pyramid, Reference

_RULE = "-" * 10
_HEADER = r"-{10}\n[^\n]+\n-{10}\n"
_ELEMENTS = {
    "pyramid": "(startDocumentRegEx?,text,scu*)",
    "startDocumentRegEx": "(#PCDATA)",
    "text": "(line*)",
    "line": "(#PCDATA)",
    "scu": "(contributor)+",
    "contributor": "(part)+",
    "part": "EMPTY",
}
_PEER_ELEMENTS = {
    "peerAnnotation": "(pyramid,annotation)",
    "annotation": "(text,peerscu+)",
    "peerscu": "(contributor)*",
}
_ATTRIBUTES = {
    "scu": "uid label comment",
    "peerscu": "uid label comment",
    "contributor": "label comment",
    "part": "label start end",
}
_NON_MATCHING = "All non-matching SCUs go here"


def pyr_bytes(pyramid: Pyramid) -> bytes:
    """Return a .pyr. In the pyramid's text, each reference must stand under a dashed header."""
    return _document(_pyramid(pyramid), _ELEMENTS)


def pan_bytes(annotation: Annotation) -> bytes:
    """Return a .pan, whose pyramid must be as for `pyr_bytes`."""
    (root := etree.Element("peerAnnotation")).append(_pyramid(annotation.pyramid))
    units = _add_text(element := etree.SubElement(root, "annotation"), annotation.text)
    labels = {scu.uid: f"({scu.weight}) {scu.label}" for scu in annotation.pyramid.scus}
    for uid in dict.fromkeys([*labels, 0, *(each.scu_uid for each in annotation.contributors)]):
        label = legal(labels.get(uid, _NON_MATCHING))
        child = etree.SubElement(element, "peerscu", uid=str(uid), label=label)
        _add_contributors(child, (c for c in annotation.contributors if c.scu_uid == uid), units)
    return _document(root, _PEER_ELEMENTS | _ELEMENTS)


def with_headers(pyramid: Pyramid, prefix: str) -> Pyramid:
    """Return a pyramid laid out for DUCView, which counts the references by their headers.

    A header is `prefix` and the author.
    """
    old, whole = pyramid.references, pyramid.text
    if len(old) != pyramid.reference_count:
        if pyramid.reference_count > 1:
            return pyramid
        # SCUs without weights are scored as those of one reference, however many there are.
        old = (Reference("references", "", 0, len(whole)),) if whole.strip() else ()
    text, references = "", list[Reference]()
    for each in old:
        text += f"{_RULE}\n{prefix}{each.author}\n{_RULE}\n"
        references.append(replace(each, start=len(text), end=len(text) + each.end - each.start))
        text += f"{whole[each.start : each.end]}\n"

    def moved(part: Part) -> Part:
        for before, after in zip(old, references, strict=True):
            low, high = max(part.start or 0, before.start), min(part.end or 0, before.end)
            if part.found and low < high:
                low, high = (at + after.start - before.start for at in (low, high))
                return replace(part, label=text[low:high], start=low, end=high)
        return replace(part, start=None, end=None)

    scus = (
        replace(
            scu,
            contributors=tuple(
                replace(c, parts=tuple(map(moved, c.parts))) for c in scu.contributors
            ),
        )
        for scu in pyramid.scus
    )
    return Pyramid(text, tuple(references), pyramid.reference_count, tuple(scus))


def _pyramid(pyramid: Pyramid) -> Element:
    root = etree.Element("pyramid")
    # DUCView raises a dialog if the pattern matches only once.
    if len(pyramid.references) > 1:
        etree.SubElement(root, "startDocumentRegEx").text = _HEADER
    units = _add_text(root, pyramid.text)
    for scu in pyramid.scus:
        element = etree.SubElement(root, "scu", uid=str(scu.uid), label=legal(scu.label))
        if scu.comment:
            element.set("comment", legal(scu.comment))
        _add_contributors(element, scu.contributors, units)
    return root


def _add_text(parent: Element, text: str) -> list[int]:
    """Add a text's lines. Return each offset in UTF-16 units, which Java counts."""
    element = etree.SubElement(parent, "text")
    for line in legal(text).split("\n"):
        etree.SubElement(element, "line").text = line
    return list(accumulate((1 + (char > "\uffff") for char in text), initial=0))


def _add_contributors(
    parent: Element, contributors: Iterable[Contributor], units: list[int]
) -> None:
    for contributor in contributors:
        child = etree.SubElement(parent, "contributor", label=legal(contributor.label))
        parts = [part for part in contributor.parts if part.label or part.end]
        if comment := contributor.comment if parts else NO_SPAN:
            child.set("comment", legal(comment))
        for part in parts or [Part("", 0, 0, 0, 0, False)]:
            start, end = (str(units[min(at or 0, len(units) - 1)]) for at in (part.start, part.end))
            etree.SubElement(child, "part", label=legal(part.label), start=start, end=end)


def _document(root: Element, elements: Mapping[str, str]) -> bytes:
    lines = [f" <!ELEMENT {name} {content}>" for name, content in elements.items()]
    lines += [
        f" <!ATTLIST {element} {name} CDATA #{'IMPLIED' if name == 'comment' else 'REQUIRED'}>"
        for element, names in _ATTRIBUTES.items()
        if element in elements
        for name in names.split()
    ]
    doctype = "\n".join([f"<!DOCTYPE {root.tag!s} [", *lines, "]>"])
    # In ASCII and with no encoding declared, since SacreROUGE parses the file as a string.
    return b'<?xml version="1.0"?>\n' + etree.tostring(root, doctype=doctype, pretty_print=True)
