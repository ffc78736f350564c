"""Checks the numbers and texts that readers take from attributes, cells and JSON."""

import re
import unicodedata

from corpusdb.errors import BrokenFileError
from corpusdb.text.words import single_spaced

MAX_WEIGHT = 1000

# Nine digits fit every database's integer. pandas writes 3.0 in a column that has a gap.
_NUMBER = re.compile(r"\s*(-?\d{1,9})(?:\.0*)?\s*")
# With the codes that colour a terminal's text.
_CONTROL = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")
_SUSPECT_BYTES = bytes([*range(9), 11, 12, *range(14, 32), 0x7F, 0xED])
"""Those of the control codes, and the first of any surrogate."""
_SURROGATE = re.compile("[\ud800-\udfff]")


def number(value: object) -> int | None:
    """Return `value` as a whole number, or None if it is not one."""
    found = _NUMBER.fullmatch(str(value))
    return int(found[1]) if found else None


def whole(value: object, what: str, line: int | None, least: int = 0, most: int = 10**9) -> int:
    """Return `value` as a whole number within bounds, or refuse it under the name `what`."""
    found = number(value)
    if found is None or not least <= found <= most:
        bounds = f"from {least}" + (f" to {most}" if most < 10**9 else " up")
        message = f"{what} is {value!r:.40}; make it a whole number {bounds}"
        raise BrokenFileError("bad-number", message, line)
    return found


def storable(text: str) -> str:
    """Return `text` without what a database would refuse. Every character keeps its offset."""
    # Most texts have nothing to replace, which their bytes show sooner than a pattern.
    data = text.encode("utf-8", "surrogatepass")
    if len(data.translate(None, _SUSPECT_BYTES)) == len(data) and "\ufeff" not in text:
        return text
    return _SURROGATE.sub("\ufffd", _CONTROL.sub(lambda found: " " * len(found[0]), text))


def one_line(text: str) -> str:
    """Return a name or label on one line, with its spaces and accents normalized."""
    return single_spaced(normalize(storable(text)))


def normalize(text: str) -> str:
    """Compose accents and undo no-break spaces, so that texts agree however they were saved."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")
