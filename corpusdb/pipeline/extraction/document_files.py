"""Reads the documents that `summarize` is given as files."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from corpusdb.errors import BrokenFileError, CorpusError
from corpusdb.formats.decoding import decode
from corpusdb.formats.documents import read_documents
from corpusdb.formats.plain_text import make_document
from corpusdb.formats.sources import Found, Location, Rejected, refusal, walk
from corpusdb.pipeline.selection import some
from corpusdb.pipeline.text_homes import is_notes
from corpusdb.records import Document, Issue
from corpusdb.summarize.features import SourceSentence
from corpusdb.text.sentences import document_spans
from corpusdb.text.words import single_spaced


def read_source_sentences(
    paths: Sequence[str], title: str, warnings: list[str]
) -> list[SourceSentence]:
    """The body sentences of the .txt and SGML documents, in order of their names."""
    entries = {entry.location.path: entry for path in paths for entry in walk(path)}
    documents, passed = list[Document](), list[str]()
    for entry in entries.values():
        name = entry.location.parts[-1]
        if isinstance(entry, Rejected) and entry.issue.outcome == "refused":
            raise _error(entry.location, entry.issue)
        if isinstance(entry, Found) and entry.kind in ("document", "text") and not is_notes(name):
            documents += _read(entry, name)
        elif not name.startswith("."):
            passed.append(name)
    if passed:
        warnings.append(f"passed over {some(passed)}; a document is a .txt file, or newswire SGML")
    documents.sort(key=lambda document: document.name)
    numbered = enumerate(dict.fromkeys(documents))
    if sentences := [s for n, each in numbered for s in _sentences(str(n), each, title)]:
        return sentences
    raise CorpusError(
        f"{some(paths)}: holds no text to summarize; give .txt files, or newswire SGML"
    )


def _read(file: Found, name: str) -> list[Document]:
    try:
        text = decode(file.data, [])
        is_plain = file.kind == "text"
        return [make_document(PurePath(name).stem, text)] if is_plain else read_documents(text, [])
    except BrokenFileError as error:
        raise _error(file.location, refusal(error)) from error


def _error(location: Location, issue: Issue) -> CorpusError:
    return CorpusError(f"{location.shown}{f':{issue.line}' if issue.line else ''}: {issue.message}")


def _sentences(key: str, document: Document, title: str) -> Iterator[SourceSentence]:
    spans = document_spans(document.text, document.headline)[bool(document.headline) :]
    for position, (start, end) in enumerate(spans):
        text = single_spaced(document.text[start:end])
        yield SourceSentence(key, position, text, document.headline or title)
