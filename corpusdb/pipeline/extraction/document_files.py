"""Reads the documents that `summarize` is given as files, with the readers of `ingest`."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from corpusdb.errors import CorpusError
from corpusdb.formats.locations import Rejected
from corpusdb.formats.spool import Spool
from corpusdb.pipeline.ingest import Problem
from corpusdb.pipeline.read import SplitDocument, read_files
from corpusdb.pipeline.scan import InputFile, scan
from corpusdb.pipeline.selection import some
from corpusdb.pipeline.text_homes import is_notes
from corpusdb.pipeline.workers import no_progress
from corpusdb.summarize.features import SourceSentence
from corpusdb.text.words import single_spaced


def read_source_sentences(
    paths: Sequence[str], title: str, warnings: list[str]
) -> list[SourceSentence]:
    """The body sentences of the .txt and SGML documents, in order of their names."""
    with closing(Spool()) as spool:
        files, rejected = scan(paths, lambda _: False, spool, no_progress)
        read = read_files(list(filter(_is_document, files)))
    unread = [file.location for file in files if not _is_document(file)]
    documents: dict[str, SplitDocument] = {}
    for entry in (*rejected, *read):
        if not isinstance(entry, Rejected):
            documents |= {k: r for k, r in entry.records.items() if isinstance(r, SplitDocument)}
        elif entry.issue.outcome == "refused":
            raise CorpusError(str(Problem(entry.location.shown, entry.issue)))
        else:
            unread.append(entry.location)
    names = (location.parts[-1] for location in sorted(unread, key=lambda each: each.parts))
    if passed := [name for name in names if not name.startswith(".")]:
        warnings.append(f"passed over {some(passed)}; a document is a .txt file, or newswire SGML")
    ordered = sorted(documents.values(), key=lambda each: each.document.name)
    if sentences := [s for n, each in enumerate(ordered) for s in _sentences(str(n), each, title)]:
        return sentences
    raise CorpusError(
        f"{some(paths)}: holds no text to summarize; give .txt files, or newswire SGML"
    )


def _is_document(file: InputFile) -> bool:
    return file.kind in ("document", "text") and not is_notes(file.name)


def _sentences(key: str, split: SplitDocument, title: str) -> Iterator[SourceSentence]:
    document = split.document
    for position, (start, end) in enumerate(split.sentences[bool(document.headline) :]):
        text = single_spaced(document.text[start:end])
        yield SourceSentence(key, position, text, document.headline or title)
