"""Reads the documents that `summarize` is given as files, with the readers of `ingest`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.files.locations import Problem, Rejected
from corpusdb.formats.files.spool import Spool
from corpusdb.formats.inputs import Parser, find_files, rejection, split_sentences
from corpusdb.formats.readers.collection import SectionReader
from corpusdb.formats.readers.plain_text import is_notes
from corpusdb.formats.readers.reader import InputFile
from corpusdb.pipeline.docset.selection import first_few, natural
from corpusdb.pipeline.summarize.candidates import load_body
from corpusdb.pipeline.summarize.features import topic_of
from corpusdb.pipeline.summarize.workload import Workload
from corpusdb.records import Document, Span
from corpusdb.summarize.features import SourceSentence
from corpusdb.text.languages import find_language, language_code
from corpusdb.text.words import single_spaced


class NewDocset(NamedTuple):
    """Some sentences to summarize that are not in the corpus."""

    dataset: str | None
    name: str
    sentences: list[SourceSentence]
    topic: str


def has_tables(paths: Sequence[str]) -> bool:
    """Return whether some paths hold tables of docsets, and no loose document."""
    with closing(Spool()) as spool:
        files = find_files(paths, spool)[0]
        is_table = [issubclass(file.reader, SectionReader) for file in files]
        return any(is_table) and not any(map(_is_document, files))


def new_docsets(work: Workload, topic: str) -> Iterator[NewDocset]:
    """Yield the docsets of a corpus that was built only to read some tables."""
    with work.database.read() as connection:
        for docset in work.docsets:
            title, own = topic_of(connection, docset.id)
            yield NewDocset(*docset[:2], load_body(connection, docset, title)[1], topic or own)


def read_source_sentences(
    paths: Sequence[str], title: str, language: str | None, warnings: list[str]
) -> list[SourceSentence]:
    """Return the body sentences of the .txt and SGML documents, in order of their names."""
    found: dict[Document, InputFile] = {}
    with closing(Spool()) as spool:
        files, rejected = find_files(paths, spool)
        for file in filter(_is_document, files):
            if isinstance(parsed := Parser().parse(file), Rejected):
                rejected.append(parsed)
            else:
                found |= {each: file for each in parsed.records if isinstance(each, Document)}
    language = language_code(language) if language else find_language(d.text for d in found)
    documents: dict[Document, list[Span]] = {}
    for document, file in found.items():
        try:
            documents[document] = split_sentences(document, language)
        except BrokenFileError as error:
            rejected.append(rejection(file, error))
    for entry in rejected:
        if entry.issue.outcome == "refused":
            raise CorpusError(str(Problem(entry.location.shown, entry.issue)))
    unread = [f.location for f in files if not _is_document(f)] + [r.location for r in rejected]
    file_names = (location.parts[-1] for location in sorted(unread, key=lambda each: each.parts))
    if passed := [name for name in file_names if not name.startswith(".")]:
        warnings.append(
            f"passed over {first_few(passed)}; a document is a .txt file, or newswire SGML"
        )
    sentences = [
        SourceSentence(
            str(n),
            position,
            single_spaced(each.text[start:end]),
            each.headline or title,
            language=language,
        )
        for n, each in enumerate(sorted(documents, key=lambda document: natural(document.name)))
        for position, (start, end) in enumerate(documents[each][bool(each.headline) :])
    ]
    if not sentences:
        raise CorpusError(
            f"{first_few(paths)}: holds no text to summarize; give .txt files, or newswire SGML"
        )
    return sentences


def _is_document(file: InputFile) -> bool:
    return file.reader.gives is Document and not is_notes(file.name)
