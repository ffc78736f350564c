"""Reads DUCView's pyramids (.pyr) and peer annotations (.pan)."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import ClassVar

from corpusdb.errors import BrokenFileError, SkippedFileError
from corpusdb.formats.files import limits
from corpusdb.formats.files.locations import Location
from corpusdb.formats.parsing import names
from corpusdb.formats.parsing.offsets import StatedPart, locate_parts
from corpusdb.formats.parsing.references import find_references
from corpusdb.formats.parsing.safe_xml import Element, parse_xml
from corpusdb.formats.parsing.stated_names import stated_names
from corpusdb.formats.parsing.text_files import line_at
from corpusdb.formats.parsing.values import normalize, number
from corpusdb.formats.readers.reader import FileStart, NamedDocset, Reader, Source
from corpusdb.formats.readers.summaries import SummaryReader
from corpusdb.records import (
    NO_SPAN,
    SCU,
    SPANLESS,
    Annotation,
    Contributor,
    DocsetSettings,
    Issue,
    Part,
    PeerSummary,
    Pyramid,
    Record,
    Summary,
)

_SAVE_AGAIN = "save it again from DUCView"
_APPENDED = re.compile(r"</(?:pyramid|peerAnnotation)>\s*(?=<\?xml\s)")


class PyramidReader(Reader):
    """A .pyr. One that turns out to be a .pan is read as such."""

    gives: ClassVar[type] = Pyramid
    most_bytes = limits.MARKUP_BYTES

    def __init__(self) -> None:
        self._ducview = DucViewReader()

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        return start.first_tag == "pyramid"

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.suffix == ".pyr" and start.require_text()

    @staticmethod
    def named_docset(location: Location) -> NamedDocset | None:
        _skip_both_sets(name := location.parts[-1])
        docset = None if names.could_name_author(name) else names.pyramid_docset(name)
        return NamedDocset(docset) if docset else None

    def read(self, source: Source) -> Iterator[Record]:
        if named := names.summary_name(source.name):
            yield DocsetSettings(word_limit=named.word_limit)
        record = self._ducview.read(text := source.text(), source.issues)
        if isinstance(record, Pyramid):
            yield record
        else:
            _, _, peer, annotator = stated_names(text)
            peer = peer or (named.author if named else PurePath(source.name).stem)
            by = annotator or (named.annotator if named else None)
            yield PeerSummary(Summary(peer, record.text), by, record)


class AnnotationReader(PyramidReader):
    """A .pan file, whose name gives its docset and peer as a summary's name does."""

    gives = Annotation

    @staticmethod
    def named_docset(location: Location) -> NamedDocset | None:
        _skip_both_sets(location.parts[-1])
        return SummaryReader.named_docset(location)

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        return start.first_tag == "peerAnnotation"

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.suffix == ".pan" and start.require_text()


def _skip_both_sets(name: str) -> None:
    if names.covers_both_sets(name):
        message = "is made over the references of both sets A and B, so it belongs to no docset"
        raise SkippedFileError(message, "both-sets")


def _last_saved(text: str, issues: list[Issue]) -> str:
    """Return the last XML document of a file, on its own lines. DUCView 1.5 saves by appending."""
    if not (ends := list(_APPENDED.finditer(text))):
        return text
    line = line_at(text, start := ends[-1].end())
    message = f"holds {len(ends) + 1} saved versions, as DUCView 1.5 writes; read the last"
    issues.append(Issue("repaired", "appended", message, line))
    return "\n" * (line - 1) + text[start:]


class DucViewReader:
    """Parses the files of one docset, whose annotations all repeat much the same pyramid."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[Pyramid, list[Issue]]] = {}

    def read(self, text: str, issues: list[Issue]) -> Pyramid | Annotation:
        """Return the pyramid of a .pyr or the annotation of a .pan, whichever `text` is."""
        text = _last_saved(text, issues)
        # Nine tenths of a .pan is its pyramid. Where that start has been read, only the rest is.
        head, _, rest = text.partition("</pyramid>")
        if head in self._seen:
            # A fault is reported from the whole file, below.
            with suppress(BrokenFileError):
                return self._read_rest(head, rest, issues)

        root = parse_xml(text)
        if root.tag == "pyramid":
            return _read_pyramid(root, issues)
        if root.tag != "peerAnnotation":
            message = f"starts with <{root.tag!s}>, not DUCView's <pyramid> or <peerAnnotation>"
            raise BrokenFileError("not-ducview", f"{message}; {_SAVE_AGAIN}", root.sourceline)
        repairs: list[Issue] = []
        pyramid = _read_pyramid(_child(root, "pyramid"), repairs)
        if text.count("</pyramid>") == 1:
            self._seen[head] = pyramid, repairs
        issues += repairs
        return _read_annotation(_child(root, "annotation"), pyramid, issues)

    def _read_rest(self, head: str, rest: str, issues: list[Issue]) -> Annotation:
        # The blank lines keep line numbers true, and the stub shows up a second <pyramid>.
        root = parse_xml("<peerAnnotation><pyramid/>" + "\n" * head.count("\n") + rest)
        _child(root, "pyramid")
        pyramid, repairs = self._seen[head]
        found = list(repairs)
        annotation = _read_annotation(_child(root, "annotation"), pyramid, found)
        issues += found
        return annotation


def scus_by_uid(pyramid: Element, uid_of: Callable[[Element], int]) -> dict[int, Element]:
    """Return the <scu> elements of a pyramid by uid. Two with one uid are refused."""
    by_uid: dict[int, Element] = {}
    for scu in pyramid.iterchildren("scu"):
        uid = uid_of(scu)
        if uid in by_uid:
            message = f"two SCUs have uid {uid}; give one of them another uid"
            raise BrokenFileError("duplicate-uid", message, scu.sourceline)
        by_uid[uid] = scu
    return by_uid


def empty_scu(uid: int, scu: Element) -> Issue:
    """Return the warning for an SCU with no contributors."""
    message = f"SCU {uid} has no contributors, so it weighs 0; add one or remove the SCU"
    return Issue("warning", "empty-scu", message, scu.sourceline)


def _read_pyramid(element: Element, issues: list[Issue]) -> Pyramid:
    saved = _text(element)
    by_uid = scus_by_uid(element, _uid)
    limits.check_pyramid(saved, len(by_uid), element.sourceline)
    if not by_uid:
        message = "the pyramid has no SCUs; add some in DUCView or remove the file"
        raise BrokenFileError("no-scus", message, element.sourceline)

    grouped: dict[int, list[Contributor]] = {uid: [] for uid in by_uid}
    for contributor in _read_contributors(by_uid.values(), saved, issues):
        grouped[contributor.scu_uid].append(contributor)
    scus = []
    for uid, scu in by_uid.items():
        if not grouped[uid]:
            issues.append(empty_scu(uid, scu))
        scus.append(SCU(uid, _label(scu), scu.get("comment"), tuple(grouped[uid])))

    pattern = _unindented(element.findtext("startDocumentRegEx") or "")
    text = normalize(saved)
    references, count = find_references(text, normalize(pattern), scus, element.sourceline, issues)
    for each in references:
        limits.check_summary(text[each.start : each.end], element.sourceline)
    return Pyramid(text, references, count, tuple(scus))


def _read_annotation(element: Element, pyramid: Pyramid, issues: list[Issue]) -> Annotation:
    saved = _text(element)
    limits.check_summary(saved, element.sourceline)
    # Every SCU has a <peerscu>; an empty one means that the peer lacks it.
    marked = [peerscu for peerscu in element.iterchildren("peerscu") if len(peerscu)]
    known = {0} | {scu.uid for scu in pyramid.scus}
    for peerscu in marked:
        if (uid := _uid(peerscu)) not in known:
            message = f"SCU {uid} is not in the file's pyramid, so it scores 0; correct the uid"
            issues.append(Issue("warning", "unknown-scu", message, peerscu.sourceline))
    return Annotation(pyramid, normalize(saved), tuple(_read_contributors(marked, saved, issues)))


def _read_contributors(
    scus: Iterable[Element], text: str, issues: list[Issue]
) -> Iterator[Contributor]:
    stated: list[StatedPart] = []
    found = []
    for scu in scus:
        uid = _uid(scu)
        for element in scu.iterchildren("contributor"):
            first = len(stated)
            # A contributor with no parts still has a label that may be found in the text.
            stated += [
                StatedPart(_label(p), number(p.get("start")), number(p.get("end")), p.sourceline)
                for p in list(element.iterchildren("part")) or [element]
            ]
            found.append((uid, element, slice(first, len(stated))))
    limits.at_most(len(stated), limits.PARTS, "it marks {} parts", _SAVE_AGAIN)
    parts = locate_parts(text, stated, issues)
    for uid, element, its_parts in found:
        in_order = tuple(sorted(parts[its_parts], key=_text_order))
        if element.get("comment") == NO_SPAN and not any(part.label for part in in_order):
            is_peers = any(True for _ in element.iterancestors("peerscu"))
            yield Contributor(uid, "", None, (SPANLESS,) if is_peers else ())
        else:
            yield Contributor(uid, _label(element), element.get("comment"), in_order)


def _text_order(part: Part) -> tuple[bool, int]:
    return part.start is None, part.start or 0


def _child(parent: Element, tag: str) -> Element:
    children = parent.findall(tag)
    if len(children) != 1:
        message = (
            f"<{parent.tag!s}> has {len(children)} <{tag}> elements and needs 1; {_SAVE_AGAIN}"
        )
        raise BrokenFileError("not-ducview", message, parent.sourceline)
    return children[0]


def _text(parent: Element) -> str:
    elements = _child(parent, "text").iterchildren("line")
    lines = ["".join(map(str, e.itertext())) if len(e) else e.text or "" for e in elements]
    # DUCView puts no line break inside a <line>; a pretty-printer does.
    return "\n".join(_unindented(s) if "\n" in s else s for s in lines)


def _unindented(text: str) -> str:
    """Return `text` without the whitespace at either end that holds a line break."""
    if "\n" in text[: len(text) - len(text.lstrip())]:
        text = text.lstrip()
    return text.rstrip() if "\n" in text[len(text.rstrip()) :] else text


def _label(element: Element) -> str:
    return normalize(element.get("label", ""))


def _uid(element: Element) -> int:
    uid = number(element.get("uid"))
    if uid is None:
        message = f"<{element.tag!s}> has uid {element.get('uid')!r}; make it a whole number"
        raise BrokenFileError("bad-uid", message, element.sourceline)
    return uid
