"""Writes a pyramid as a .pyr that DUCView opens."""

from itertools import accumulate

from lxml import etree

from corpusdb.formats.parsing.safe_xml import legal
from corpusdb.records import Pyramid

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
_ATTRIBUTES = {
    "scu": "uid label comment",
    "contributor": "label comment",
    "part": "label start end",
}


def _doctype() -> str:
    lines = [f" <!ELEMENT {name} {content}>" for name, content in _ELEMENTS.items()]
    lines += [
        f" <!ATTLIST {element} {name} CDATA #{'IMPLIED' if name == 'comment' else 'REQUIRED'}>"
        for element, names in _ATTRIBUTES.items()
        for name in names.split()
    ]
    return "\n".join(["<!DOCTYPE pyramid [", *lines, "]>"])


def pyr_bytes(pyramid: Pyramid) -> bytes:
    """Return a .pyr. In the pyramid's text, each reference must stand under a dashed header."""
    root = etree.Element("pyramid")
    # DUCView raises a dialog if the pattern matches only once.
    if len(pyramid.references) > 1:
        etree.SubElement(root, "startDocumentRegEx").text = _HEADER
    # It counts UTF-16 units, as Java does.
    units = list(accumulate((1 + (char > "\uffff") for char in pyramid.text), initial=0))
    text = etree.SubElement(root, "text")
    for line in legal(pyramid.text).split("\n"):
        etree.SubElement(text, "line").text = line
    for scu in pyramid.scus:
        element = etree.SubElement(root, "scu", uid=str(scu.uid), label=legal(scu.label))
        if scu.comment:
            element.set("comment", legal(scu.comment))
        for contributor in scu.contributors:
            child = etree.SubElement(element, "contributor", label=legal(contributor.label))
            for part in contributor.parts:
                offsets = {"start": str(units[part.start or 0]), "end": str(units[part.end or 0])}
                etree.SubElement(child, "part", {"label": legal(part.label), **offsets})
    # In ASCII and with no encoding declared, since SacreROUGE parses the file as a string.
    return b'<?xml version="1.0"?>\n' + etree.tostring(root, doctype=_doctype(), pretty_print=True)
