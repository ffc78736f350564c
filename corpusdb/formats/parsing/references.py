"""Cuts a pyramid's text into the reference summaries that were pasted into it."""

import math
import re
from collections.abc import Sequence

import regex

from corpusdb.formats.files import limits
from corpusdb.formats.parsing import names
from corpusdb.records import SCU, Issue, Reference, Span
from corpusdb.text.sentences import line_spans

_RULE = r"^[ \t]*-{3,}[ \t]*$"
# A name is one word, which tells it from a one-line reference between two rules.
_NAMED_HEADER = re.compile(rf"{_RULE}\s*^[ \t]*\S+[ \t]*$\s*{_RULE}", re.M)
_NAMELESS_HEADER = re.compile(_RULE, re.M)
_TRIM = "- \t\n"
_REGEX_SECONDS, _LONGEST_PATTERN, _MOST_REPEATS = 1, 1000, 100_000
_COUNT = re.compile(r"\{\s*(\d+)")


def find_references(
    text: str, pattern: str | None, scus: Sequence[SCU], line: int | None, issues: list[Issue]
) -> tuple[tuple[Reference, ...], int]:
    """Return the references that can be told apart in `text`, and how many the pyramid has.

    They are cut at the headers that the file's `pattern` matches, or else at lines of dashes. If
    neither works, the greatest weight stands for their number.
    """
    headers = _headers_by_pattern(text, pattern)
    named = [found.span() for found in _NAMED_HEADER.finditer(text)]
    if len(named) > len(headers) or not headers:
        headers = named or [found.span() for found in _NAMELESS_HEADER.finditer(text)]
        # DUCView takes no pattern for a single reference.
        if len(headers) > (not pattern):
            fault = "misses references" if pattern else "is missing"
            message = f"startDocumentRegEx {fault}; cut the references at the lines of dashes"
            issues.append(Issue("repaired", "reference-headers", message, line))

    # Text before the first header is a preamble ("#4"), unless SCUs were drawn from it.
    parts = [part for scu in scus for each in scu.contributors for part in each.parts]
    if not headers or any(p.found and p.end and p.end <= headers[0][0] for p in parts):
        headers = [(0, 0), *headers]
    remedy = "correct its startDocumentRegEx"
    limits.at_most(len(headers), limits.REFERENCES, "the pyramid has {} references", remedy, line)
    references: list[Reference] = []
    ends = [start for start, _ in headers[1:]] + [len(text)]
    for (low, high), end in zip(headers, ends, strict=True):
        start, end = _trim(text, high, end)
        header = text[low:high].strip(_TRIM)
        if start < end or names.summary_name(header):
            references.append(Reference(_author(header, references), header, start, end))

    heaviest = max((scu.weight for scu in scus), default=1)
    # One reference under a header of its own may give an SCU two contributors.
    if len(references) <= 1 < heaviest and not (references and references[0].header):
        message = (
            f"the references cannot be told apart; scores assume {heaviest}, the greatest weight."
            " Add a startDocumentRegEx that matches each reference's header"
        )
        issues.append(Issue("warning", "reference-count", message, line))
        return tuple(references), heaviest
    return tuple(references), max(len(references), 1)


def _headers_by_pattern(text: str, pattern: str | None) -> list[Span]:
    """Return the spans that a file's pattern matches, or none if it is faulty, huge or slow."""
    if not pattern or len(pattern) > _LONGEST_PATTERN:
        return []
    # `regex` writes counted repeats out, and its time-out does not cover that.
    if math.prod(int(count) or 1 for count in _COUNT.findall(pattern)) > _MOST_REPEATS:
        return []
    try:
        matches = regex.finditer(pattern, text, timeout=_REGEX_SECONDS)
        return [found.span() for found in matches if found[0]]
    except Exception:  # A faulty pattern raises many kinds, beside regex.error and TimeoutError.
        return []


def _trim(text: str, start: int, end: int) -> Span:
    # A regex that matches the name alone leaves the dashes around it (D0727-AFGH.pyr).
    body = text[start:end]
    lines = [(low, high) for low, high in line_spans(body) if body[low:high].strip("-")]
    return (start + lines[0][0], start + lines[-1][1]) if lines else (start, start)


def _author(header: str, earlier: list[Reference]) -> str:
    named = names.summary_name(header)
    author = (
        named.author
        if named
        else " ".join(header.split())[: limits.NAME_CHARACTERS // 2] or "reference"
    )
    if not header or any(reference.author == author for reference in earlier):
        return f"{author}-{len(earlier) + 1}"
    return author
