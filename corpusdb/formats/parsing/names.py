"""Reads docset, author and annotator out of NIST's file and folder names."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

DEFAULT_DATASET = "local"

# The topic, perhaps its assessor's letter, perhaps an update subset: D0703, D0703A, D0703A-B.
_DOCSET = r"(?P<topic>D(?:3\d{4}|\d{3,4}))[A-Z]?(?:-(?P<subset>[A-Z])(?![A-Z\d]))?"
_SUMMARY = (
    rf"(?:(?P<annotator>[^.]+)\.)?{_DOCSET}\.[A-Z]\.(?P<words>\d{{1,6}})\.[A-Z]\.(?P<author>[^.]+)"
)
_SUMMARY_NAME = re.compile(rf"{_SUMMARY}(?:\.(?:txt|pan|xml|html?))*", re.I)
_PYRAMID_NAME = re.compile(rf"{_DOCSET}(?P<authors>-[A-Z]+)?(?:[ _.].*)?", re.I)
_FOLDER_NAME = re.compile(rf"{_DOCSET}(?P<extra>[ _.].*)?", re.I)
_DOCUMENT_NAME = re.compile(r"[A-Z]{3}(?:_ENG_)?\d{8}\.\d{4}(?:\.(?:txt|xml|sgml?))?", re.I)
# TAC 2011's documents add the catalogue number of their corpus to the publisher's id.
_CATALOGUE = re.compile(r"\.LDC\d{4}[A-Z]\d+\Z")
_EARLY_TOPICS = (
    (61, 120, "duc2002"),
    (121, 130, "duc2003"),
    (131, 200, "duc2004"),
    (30000, 31999, "duc2004"),
)
_BOTH_SETS = re.compile(r"D(?:0[89]|1[01])\d\d[A-Z]?-AB(?![A-Z\d]).*", re.I)


@dataclass(frozen=True, slots=True)
class SummaryName:
    """What a name like `100.D0601.M.250.A.1.pan` says."""

    docset: str
    word_limit: int
    author: str
    annotator: str | None


def _docset(found: re.Match[str]) -> str:
    subset = found["subset"]
    return (f"{found['topic']}-{subset}" if subset else found["topic"]).upper()


def summary_name(name: str) -> SummaryName | None:
    """Parse the name of a summary or of its annotation."""
    found = _SUMMARY_NAME.fullmatch(name)
    if not found:
        return None
    author = found["author"]
    if author.isdecimal():
        author = author.lstrip("0") or "0"
    elif len(author) == 1:
        author = author.upper()
    return SummaryName(_docset(found), int(found["words"]), author, found["annotator"])


def role_of(author: str) -> str:
    """Return `reference` or `peer`: NIST gives people a letter and systems a number."""
    return "reference" if len(author) == 1 and author.isalpha() else "peer"


def pyramid_docset(name: str) -> str | None:
    """Return the docset of `D0601.pyr`, `D0701-AGHI.pyr` or `D0703-A-ACDJ.pyr`."""
    found = _PYRAMID_NAME.fullmatch(name)
    return _docset(found) if found else None


def covers_both_sets(name: str) -> bool:
    """Return whether a file is named like TAC 2011's `D1101-AB.pyr`, which is of no one docset."""
    return bool(_BOTH_SETS.fullmatch(name))


def could_name_author(name: str) -> bool:
    """Return whether the letter of `D0701-A.pyr` may be its one reference, not an update subset."""
    found = _PYRAMID_NAME.fullmatch(name)
    return bool(found and found["subset"] and not found["authors"])


def folder_docset(name: str) -> tuple[str, bool] | None:
    """Return the docset of a folder or topic like `D0703A-A`, and whether that is all its name."""
    found = _FOLDER_NAME.fullmatch(name)
    return (_docset(found), not found["extra"]) if found else None


def is_document_name(name: str) -> bool:
    """Return whether `name` is an AQUAINT id, which no unrelated file would have."""
    return bool(_DOCUMENT_NAME.fullmatch(name))


def document_id(name: str) -> str:
    """Return the publisher's id in a document's name."""
    return _CATALOGUE.sub("", name)


def is_nist_docset(docset: str) -> bool:
    """Return whether a docset is named as in NIST's score tables."""
    return bool(re.fullmatch(_DOCSET, docset))


def tell_apart(folders: Collection[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Return a short name for each of some folders, from the parts of their paths that differ."""
    start = _shared_steps(folders)
    # One folder may hold the others, and then it is called by its own name.
    start -= start > 0 and any(len(folder) == start for folder in folders)
    end = _shared_steps([folder[:start:-1] for folder in folders])
    return {folder: "/".join(folder[start : len(folder) - end]) for folder in folders}


def _shared_steps(paths: Collection[tuple[str, ...]]) -> int:
    return len(list(takewhile(lambda steps: len(set(steps)) == 1, zip(*paths, strict=False))))


def topic_of(docset: str) -> str:
    """Return the topic that a docset shares with its update subsets."""
    found = re.fullmatch(_DOCSET, docset)
    return found["topic"] if found else docset


def dataset_of(docset: str) -> str:
    """Return the dataset that a NIST docset's number implies, such as `duc2006`, or `local`."""
    found = re.fullmatch(_DOCSET, docset)
    if not found:
        return DEFAULT_DATASET
    digits = found["topic"][1:]
    # Up to 2005, topics are not numbered by year. 2003 and 2004 both have some of five digits.
    if len(digits) != 4:
        early = (year for low, high, year in _EARLY_TOPICS if low <= int(digits) <= high)
        return next(early, "duc2005" if len(digits) == 3 else DEFAULT_DATASET)
    year = 2000 + int(digits[:2])
    if 2005 <= year <= 2007:
        return f"duc{year}-update" if found["subset"] else f"duc{year}"
    return f"tac{year}" if 2008 <= year <= 2011 else DEFAULT_DATASET
