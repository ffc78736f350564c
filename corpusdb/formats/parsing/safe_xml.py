"""Parses XML without ever loading or expanding an entity."""

import re

from lxml import etree

from corpusdb.errors import BrokenFileError
from corpusdb.formats.parsing.text_files import line_at

Element = etree._Element

# The text is decoded already, and a declaration after a blank line is an error to libxml2.
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*\?>")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse_xml(text: str) -> Element:
    """Return the root element. A `sourceline` below it is a line of `text`."""
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    # collect_ids=False looks harmless here, but makes libxml2 load an external DTD.
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8",
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        _refuse_entities(text)
        cause = re.sub(r",? line \d+, column \d+.*", "", error.msg, flags=re.S).strip()
        message = f"is not well-formed XML ({cause}); mend that line or get a whole copy"
        raise BrokenFileError("bad-xml", message, error.lineno or 1) from error
    for entity in root.iter(etree.Entity):
        raise _entity_error(entity.sourceline)
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():
        _refuse_entities(text)
    return root


def _refuse_entities(text: str) -> None:
    if (offset := text.find("<!ENTITY")) >= 0:
        raise _entity_error(line_at(text, offset))


def _entity_error(line: int | None) -> BrokenFileError:
    message = "has an XML entity of its own, which is never loaded; write out the entity's text"
    return BrokenFileError("entity", message, line)


def legal(text: str) -> str:
    """Return `text` with a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", text)
