"""Reads the propositions and similarities that Peyrard and Eckle-Kohler (2017) worked from.

The propositions are the output of ClausIE, and the similarities are a matrix from ADW.
"""

import re
from collections.abc import Iterator

from corpusdb.errors import BrokenFileError
from corpusdb.formats.parsing.values import normalize
from corpusdb.formats.readers.reader import FileStart, Reader, Source
from corpusdb.records import Extracted, ImportedPropositions, Matrix, Proposition

CLAUSIE_SUFFIX = "_clausie"
_SENTENCE_LINE = re.compile(r"(\d+);;(.*)")
_SCU_LINE = re.compile(r'&(?:(".*")&)?(\d{1,9})&?')
_SIZE = re.compile(r"(\d{1,9})[ \t]+(\d{1,9})")
_FIELD_GAP = re.compile(r'"[ \t]+"')
_BRACKETS = dict(zip(("LRB", "RRB", "LSB", "RSB", "LCB", "RCB"), "()[]{}", strict=True))
_BRACKET = re.compile(r"-([LR][RSC]B)-")
_COPY = "replace it with a good copy"


class ClausieReader(Reader):
    """ClausIE's propositions of a document or of a pyramid's SCUs, or a matrix between them."""

    gives = ImportedPropositions

    @staticmethod
    def claims_content(start: FileStart) -> bool:
        return is_peak(start.name, start.text)

    def read(self, source: Source) -> list[ImportedPropositions]:
        return [ImportedPropositions(read_peak(source.text()))]


def is_peak(name: str, head: str) -> bool:
    """Return whether a file starts as ClausIE's output or a matrix does, or is named like one."""
    if name.lower().removesuffix(".txt").endswith((CLAUSIE_SUFFIX, "matrixsim")):
        return True
    first, second, *_ = [*(line.strip() for line in head.splitlines() if line.strip()), "", ""]
    is_matrix = bool(_SIZE.fullmatch(first)) and second.startswith('"')
    return is_matrix or first.startswith('&"') or bool(re.match(r'\d+;;"', first))


def read_peak(text: str) -> list[Extracted] | Matrix:
    """Return the lines of ClausIE's output, or the matrix, whichever `text` is."""
    numbered = enumerate(map(str.strip, normalize(text).split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line]
    if not lines:
        raise BrokenFileError("empty", f"is empty; {_COPY} or remove it")
    if size := _SIZE.fullmatch(lines[0][1]):
        return _matrix(lines, int(size[1]), int(size[2]))
    reader = _scu if lines[0][1].startswith("&") else _sentence
    return [reader(*line) for line in lines]


def _restore_brackets(text: str) -> str:
    return _BRACKET.sub(lambda found: _BRACKETS[found[1]], text)


def _proposition(number: int, text: str) -> Proposition:
    fields = _FIELD_GAP.split(_restore_brackets(text.strip())[1:-1], 2)
    if len(fields) < 2 or not (text.strip().startswith('"') and text.strip().endswith('"')):
        message = f'{text[:40]!r} is not a proposition; write it as "subject" "predicate" "object"'
        raise BrokenFileError("bad-proposition", message, number)
    return Proposition(fields[0], fields[1], "".join(fields[2:]), "imported")


def _sentence(number: int, line: str) -> Extracted:
    # The count that starts the line is of clauses, which may each give several propositions.
    found = _SENTENCE_LINE.fullmatch(line)
    *quoted, sentence = found[2].split(";;") if found else [""]
    if not sentence.strip() or (_FIELD_GAP.search(sentence) and sentence.startswith('"')):
        message = f"is not COUNT;;PROPOSITIONS;;SENTENCE, as ClausIE's lines are; {_COPY}"
        raise BrokenFileError("bad-line", message, number)
    propositions = tuple(_proposition(number, each) for each in quoted if each.strip())
    return Extracted(propositions, _restore_brackets(sentence.strip()))


def _scu(number: int, line: str) -> Extracted:
    if not (found := _SCU_LINE.fullmatch(line)):
        message = f"is not &PROPOSITIONS&WEIGHT&, as an SCU's line is; {_COPY}"
        raise BrokenFileError("bad-line", message, number)
    # A name may hold an ampersand of its own, as in "AT&T".
    quoted = re.split(r'(?<=")&(?=")', found[1]) if found[1] else []
    return Extracted(tuple(_proposition(number, each) for each in quoted), weight=int(found[2]))


def _matrix(lines: list[tuple[int, str]], height: int, width: int) -> Matrix:
    blocks: list[list[tuple[int, str]]] = [[]]
    for number, line in lines[1:]:
        if line.strip("-=") == "":
            blocks.append([])
        else:
            blocks[-1].append((number, line))
    if (sizes := list(map(len, blocks))) != [height, width, height]:
        message = (
            f"promises {height} by {width} similarities, but its parts have"
            f" {', '.join(map(str, sizes))} lines; {_COPY}"
        )
        raise BrokenFileError("bad-matrix", message, lines[0][0])
    rows, columns = ([_proposition(*line) for line in block] for block in blocks[:2])
    return Matrix(rows, columns, [list(_values(*line, width)) for line in blocks[2]])


def _values(number: int, line: str, width: int) -> Iterator[float]:
    cells = line.split()
    if len(cells) != width:
        message = f"has {len(cells)} similarities, not {width}; {_COPY}"
        raise BrokenFileError("bad-matrix", message, number)
    for cell in cells:
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = -1
        # Single precision can overshoot 1.
        if not 0 <= value <= 1.001:
            message = f"has the similarity {cell[:20]!r}; make it a number from 0 to 1"
            raise BrokenFileError("bad-matrix", message, number)
        yield min(value, 1)
