"""Reads corpusdb's own JSONL form, in which each line is a docset. The manual defines it."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from corpusdb.errors import BrokenFileError
from corpusdb.formats.files import limits
from corpusdb.formats.parsing.fields import Fields
from corpusdb.formats.parsing.json_rows import Row
from corpusdb.formats.parsing.offsets import StatedPart, locate_parts
from corpusdb.formats.parsing.shard_names import split_name
from corpusdb.formats.parsing.values import MAX_WEIGHT, normalize, one_line, storable
from corpusdb.formats.readers.collection import SectionReader
from corpusdb.formats.readers.plain_text import make_document
from corpusdb.formats.readers.summaries import make_summary
from corpusdb.records import (
    SCU,
    SPANLESS,
    STORED_PYRAMID,
    Annotation,
    Contributor,
    Docset,
    DocsetSettings,
    Document,
    Gap,
    Issue,
    Part,
    PeerSummary,
    Pyramid,
    Record,
    Reference,
    ReferenceSummary,
    RowIdentity,
    Section,
    Span,
    Summary,
    Topic,
)
from corpusdb.text.cleaning import blanked, clean
from corpusdb.text.words import letters_of, squeeze

_KEYS = (
    *("docset", "dataset", "topic", "title", "narrative", "word_limit", "split"),
    *("documents", "references", "scus", "peers"),
)


_NO_PYRAMID = Pyramid("", (), 1, ())


class JsonlReader(SectionReader):
    """One docset in the JSONL form. `TableReader` and `AlignedReader` convert their rows to it."""

    gives = Docset

    def read_section(self, section: Section, issues: list[Issue]) -> Iterator[Record]:
        docset = read_docset(section, issues)
        if not docset.pyramid and any(peer.annotation for peer in docset.peers):
            message = "has no SCUs, so its peers are annotated against the docset's own pyramid"
            issues.append(Issue("repaired", STORED_PYRAMID, message, section.line))
        yield DocsetSettings(docset.topic_name, docset.word_limit, docset.split)
        yield from [docset.topic] if docset.topic else ()
        yield from docset.documents
        # A pyramid brings its references with it.
        yield from [docset.pyramid] if docset.pyramid else map(ReferenceSummary, docset.references)
        yield from docset.peers


def docset_sections(rows: Iterable[Row | BrokenFileError]) -> Iterator[Section | BrokenFileError]:
    """Yield a section for each row, or the reason that the row is refused."""
    first: dict[tuple[str | None, ...], tuple[int, int | None]] = {}
    for number, row in enumerate(rows):
        try:
            if isinstance(row, BrokenFileError):
                raise row
            section = docset_section(row[1], row[0])
            split = section.identity.split if section.identity else None
            other, line = first.setdefault((*section[:2], split), (number, row[0]))
            if other != number:
                message = f"docset {section.docset} is on line {line} too; give each one line"
                raise BrokenFileError("duplicate-id", message, row[0])
            yield section
        except BrokenFileError as error:
            yield error


def until_too_many(
    entries: Iterable[Section | Gap | BrokenFileError],
) -> Iterator[Section | Gap | BrokenFileError]:
    """Yield a file's entries, and stop with an error once too many have been refused."""
    refused = 0
    for entry in entries:
        if isinstance(entry, BrokenFileError) and (refused := refused + 1) > limits.BAD_LINES:
            message = f"is not read from here on, after {limits.BAD_LINES:,} refused lines"
            yield BrokenFileError("too-large", f"{message}; mend those", entry.line)
            return
        yield entry


def docset_section(content: Any, line: int | None, may_add: bool = True) -> Section:
    """Return the section of a line's object, which must name its docset."""
    fields = Fields(content, "", line, [])
    name = fields.name("docset") or fields.name("id")
    if not name:
        raise fields.error('names no docset; add "docset": "a name"')
    for each in (name, dataset := fields.name("dataset")):
        limits.check_name(each, line)
    parts = [content.get(key) for key in ("documents", "references")]
    if may_add and not all(parts):
        return Section(dataset, name, line, content)
    texts, split = " ".join(map(_digest, parts)), split_name(str(content.get("split") or ""))
    return Section(dataset, name, line, content, RowIdentity(name, split, texts, may_add))


def _digest(texts: Any) -> str:
    """Return a hash of the texts in a field, which ignores their spacing, ids and nesting."""

    def letters(value: Any) -> str:
        if isinstance(value, list):
            return "".join(map(letters, value))
        text = value.get("text") if isinstance(value, dict) else value
        if text is not value:
            return letters(text)
        return letters_of(normalize(clean(storable(str(text)))))

    return hashlib.sha256(letters(texts).encode()).hexdigest()[:16]


def read_docset(section: Section, issues: list[Issue]) -> Docset:
    """Return the docset on one line."""
    fields = Fields(section.content, "", section.line, issues)
    fields.expect(_KEYS)
    title, narrative = fields.name("title"), fields.name("narrative")
    references = _references(fields)
    pyramid = _pyramid(fields, references)
    documents = fields.each("documents", ("text", "id", "headline", "published"))
    peers = fields.each("peers", ("text", "id", "annotator", "scus"))
    return Docset(
        topic_name=fields.name("topic"),
        word_limit=fields.number("word_limit", least=1),
        topic=Topic(section.docset, title, narrative, ()) if title or narrative else None,
        documents=tuple(
            _document(each, f"{section.docset}-{n}") for n, each in enumerate(documents, 1)
        ),
        references=references,
        pyramid=pyramid,
        peers=tuple(_peer(each, str(n), pyramid) for n, each in enumerate(peers, 1)),
        split=split_name(fields.name("split") or ""),
    )


def _document(fields: Fields, default: str) -> Document:
    name, headline = fields.name("id") or default, fields.name("headline")
    document = make_document(
        name, fields.sentences("text") or fields.text("text"), headline, fields.name("published")
    )
    if not document.text:
        fields.issues.append(Issue("warning", "no-text", f"document {name} is empty", fields.line))
    return document


def _references(fields: Fields) -> tuple[Summary, ...]:
    found: dict[str, Summary] = {}
    for n, each in enumerate(fields.each("references", ("text", "id")), 1):
        summary = make_summary(each.name("id") or f"reference-{n}", each.text("text"))
        if not summary.text:
            raise each.error("is empty; fill it in or remove it")
        if found.setdefault(summary.author, summary) is not summary:
            raise each.error("repeats an earlier id; give it another", "id")
    return tuple(found.values())


def _pyramid(fields: Fields, summaries: Sequence[Summary]) -> Pyramid | None:
    if "scus" not in fields:
        return None
    listed = fields.quiet().each("references", ("text", "id"))
    given = {s.author: each.as_given("text") for s, each in zip(summaries, listed, strict=True)}
    text, references = "", {}
    for summary in summaries:
        limits.check_pyramid(text, 0)
        end = len(text) + len(summary.text)
        references[summary.author] = Reference(summary.author, summary.author, len(text), end)
        text += f"{summary.text}\n\n"

    scus: dict[int, SCU] = {}
    is_weighted = False
    for n, each in enumerate(fields.each("scus", ("label", "uid", "weight", "contributors")), 1):
        limits.check_pyramid(text, n)
        scu = _scu(each, n, text, references, given)
        if scus.setdefault(scu.uid, scu) is not scu:
            raise each.error(f"repeats uid {scu.uid}; give it another")
        is_weighted |= "weight" in each or "contributors" in each
    if not scus:
        return None
    # With no weights the score is the share of the SCUs, as it is with one reference.
    count = (len(references) or max(scu.weight for scu in scus.values())) if is_weighted else 1
    return Pyramid(text, tuple(references.values()), count, tuple(scus.values()))


def _scu(
    fields: Fields,
    position: int,
    text: str,
    references: dict[str, Reference],
    given: dict[str, str],
) -> SCU:
    uid = fields.number("uid")
    uid = position if uid is None else uid
    label, weight = one_line(fields.string("label")), fields.number("weight", 1, MAX_WEIGHT)
    if not label:
        raise fields.error("is missing; say what the SCU means", "label")
    contributors = []
    for each in fields.each("contributors", ("text", "reference")):
        author, low, high = each.name("reference"), 0, len(text)
        if author:
            if author not in references:
                raise each.error(f"is {author!r}, which is no reference's id", "reference")
            low, high = references[author].start, references[author].end
        elif len(references) == 1:
            (author,) = references
        part = _part(each, text[low:high], given[author] if author else text)
        if part.start is not None and part.end is not None:
            part = replace(part, start=low + part.start, end=low + part.end)
        contributors.append(Contributor(uid, part.label, None, (part,)))
    if not contributors:
        return SCU.weighing(uid, label, weight or 1)
    if weight not in (None, len(contributors)):
        raise fields.error(f"is {weight}, but there are {len(contributors)} contributors", "weight")
    return SCU(uid, label, None, tuple(contributors))


def _peer(fields: Fields, default: str, pyramid: Pyramid | None) -> PeerSummary:
    saved = fields.text("text")
    summary = make_summary(fields.name("id") or default, saved)
    if "scus" not in fields:
        return PeerSummary(summary, None, None)
    known = {scu.uid for scu in pyramid.scus} if pyramid else range(10**9 + 1)
    text = clean(saved)
    contributors = []
    for each in fields.each("scus", ("uid", "text", "start", "end")):
        uid = each.number("uid")
        has_span = "text" in each or "start" in each
        if uid is None or not (uid in known or (uid == 0 and has_span)):
            raise each.error(f"is {uid}, which is no SCU's; uids count from 1 unless given", "uid")
        part = _part(each, text, fields.as_given("text")) if has_span else SPANLESS
        contributors.append(Contributor(uid, part.label, None, (part,)))
    annotation = Annotation(pyramid or _NO_PYRAMID, normalize(text), tuple(contributors))
    return PeerSummary(summary, fields.name("annotator"), annotation)


def _part(fields: Fields, text: str, given: str) -> Part:
    """Return a span of `text`, by its words or its offsets in `given`, the text before tidying."""
    start, end = fields.number("start", most=len(given)), fields.number("end", most=len(given))
    stated = fields.text("text", None if start is None or end is None else given[start:end])
    label = clean(stated)
    if not label.strip():
        raise fields.error("marks no words; check its text, start and end")
    if start is not None and end is None:
        end = start + len(label)
    if start is not None and end is not None and given != text:
        if start < end and not blanked(given)[start:end].strip() and "text" not in fields:
            raise fields.error("marks only reasoning or markers; check its start and end")
        start, end = _after_tidying(given, text := normalize(text), start, end)
        if "text" not in fields or squeeze(normalize(label)) == squeeze(text[start:end]):
            label = text[start:end]
    found: list[Issue] = []
    (part,) = locate_parts(text, [StatedPart(normalize(label), start, end, fields.line)], found)
    # Offsets that were never given need no repair.
    fields.issues += [issue for issue in found if start is not None or issue.outcome != "repaired"]
    return part


def _after_tidying(given: str, text: str, start: int, end: int) -> Span:
    """Convert a span of `given` to offsets in `text`, which is `given` after cleaning."""
    solid = [found.start() for found in re.finditer(r"\S", text)]
    whole = blanked(storable(given))
    low, high = (len(squeeze(normalize(whole[:at]))) for at in (start, end))
    return (solid[low], solid[high - 1] + 1) if low < high <= len(solid) else (start, end)
