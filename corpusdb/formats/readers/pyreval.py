"""Reads the pyramids that the tool PyrEval writes, which have no references or offsets."""

import re
from collections import defaultdict
from collections.abc import Iterator

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.safe_xml import Element, parse_xml
from corpusdb.formats.parsing.values import one_line, whole
from corpusdb.formats.readers.ducview import PyramidReader, empty_scu, scus_by_uid
from corpusdb.formats.readers.reader import FileStart, Source
from corpusdb.records import SCU, Contributor, Issue, Part, Pyramid, Record

_ROW = re.compile(r'"?SCU"?\t"?([^\t"]*)"?\t"?([^\t"]*)"?\t(.*)')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"\s*')
_XML = re.compile(r"\s*(?:<[?!][^<>]*>\s*)*<Pyramid\b")
_TABLE = re.compile(r'(?:\s*+//.*+)*+\s*+"?SCU"?\t')


class PyrEvalReader(PyramidReader):
    """A .pyr in either of PyrEval's forms."""

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        return start.first_tag == "Pyramid"

    @staticmethod
    def claims_name(start: FileStart) -> bool:
        return start.suffix in (".pyr", ".pan") and is_pyreval(start.text)

    def read(self, source: Source) -> Iterator[Record]:
        yield read_pyreval(source.text(), source.issues)


def is_pyreval(text: str) -> bool:
    """Return whether a .pyr is in one of PyrEval's own forms, and not DUCView's."""
    return bool(_XML.match(text) or _TABLE.match(text))


def read_pyreval(text: str, issues: list[Issue]) -> Pyramid:
    """Return the pyramid in either form. Its uids start at 0, which is a real SCU."""
    texts = _read_table(text, issues) if _TABLE.match(text) else _read_xml(text, issues)
    limits.check_pyramid("", len(texts))
    if not any(texts.values()):
        raise BrokenFileError(
            "no-scus", "the pyramid has no SCUs; make it again or remove the file"
        )
    scus = tuple(
        # The format has no SCU labels, so the first contributor stands for one.
        SCU(
            uid,
            labels[0] if labels else "",
            None,
            tuple(_contributor(uid, each) for each in labels),
        )
        for uid, labels in texts.items()
    )
    # PyrEval takes one contributor from a reference at most, so this many are certain.
    return Pyramid("", (), max(scu.weight for scu in scus), scus)


def _contributor(uid: int, label: str) -> Contributor:
    return Contributor(uid, label, None, (Part(label, None, None, None, None, False),))


def _uid(scu: Element) -> int:
    return whole(scu.get("uid"), "an SCU's uid", scu.sourceline)


def _read_xml(text: str, issues: list[Issue]) -> dict[int, list[str]]:
    texts: dict[int, list[str]] = {}
    for uid, scu in scus_by_uid(parse_xml(text), _uid).items():
        texts[uid] = [one_line(each.get("label", "")) for each in scu.iterchildren("contributor")]
        if not texts[uid]:
            issues.append(empty_scu(uid, scu))
    return texts


def _read_table(text: str, issues: list[Issue]) -> dict[int, list[str]]:
    texts: defaultdict[int, list[str]] = defaultdict(list)
    stated: dict[int, tuple[int, int]] = {}
    for line, row in enumerate(text.split("\n"), 1):
        if not row.strip() or row.lstrip().startswith("//"):
            continue
        found = _ROW.fullmatch(row.lstrip())
        if not found:
            message = "is not SCU, uid, weight and text, with tabs between; mend the line"
            raise BrokenFileError("bad-row", message, line)
        uid = whole(found[1], "the uid", line)
        stated[uid] = whole(found[2], "the weight", line), line
        quoted = _QUOTED.fullmatch(found[3])
        texts[uid].append(one_line(quoted[1].replace('""', '"') if quoted else found[3]))
    for uid, (weight, line) in stated.items():
        if weight != len(texts[uid]):
            message = (
                f"SCU {uid} states weight {weight} but has {len(texts[uid])} rows, which it now"
                " weighs; check that no row is missing"
            )
            issues.append(Issue("warning", "weight-differs", message, line))
    return texts
