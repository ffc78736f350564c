"""Reads DUCView's pyramids (.pyr) and peer annotations (.pan)."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from corpusdb.errors import BrokenFileError
from corpusdb.formats import limits
from corpusdb.formats.decoding import normalize
from corpusdb.formats.offsets import StatedPart, locate_parts
from corpusdb.formats.references import find_references
from corpusdb.formats.safe_xml import Element, parse_xml
from corpusdb.formats.values import number
from corpusdb.records import SCU, Annotation, Contributor, Issue, Part, Pyramid

_SAVE_AGAIN = "save it again from DUCView"


class DucViewReader:
    """Reads the files of one docset, whose annotations all repeat much the same pyramid."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[Pyramid, list[Issue]]] = {}

    def read(self, text: str, issues: list[Issue]) -> Pyramid | Annotation:
        """A .pyr or a .pan, whichever `text` is."""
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
        own = list(repairs)
        annotation = _read_annotation(_child(root, "annotation"), pyramid, own)
        issues += own
        return annotation


def scus_by_uid(pyramid: Element, uid_of: Callable[[Element], int]) -> dict[int, Element]:
    """The <scu> elements of a pyramid. Two with one uid are refused."""
    by_uid: dict[int, Element] = {}
    for scu in pyramid.iterchildren("scu"):
        uid = uid_of(scu)
        if uid in by_uid:
            message = f"two SCUs have uid {uid}; give one of them another uid"
            raise BrokenFileError("duplicate-uid", message, scu.sourceline)
        by_uid[uid] = scu
    return by_uid


def empty_scu(uid: int, scu: Element) -> Issue:
    """The warning for an SCU with no contributors."""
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
    for uid, element, own in found:
        in_order = tuple(sorted(parts[own], key=_text_order))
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
    """`text` without the whitespace at either end that holds a line break."""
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
