"""Runs `rouge`, which scores files against reference files and needs no corpus."""

from collections.abc import Sequence
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import read_summary_files
from corpusdb.metrics import ROUGE_MEASURES
from corpusdb.metrics.rouge import Rouge, script_warning
from corpusdb.pipeline.engine.results import Rows
from corpusdb.records import ENGLISH
from corpusdb.text.languages import find_language, language_code, named

COLUMNS = ("summary", "metric", "recall", "precision", "f", "signature")


def rouge_files(
    paths: Sequence[str],
    reference_paths: Sequence[str],
    measures: Sequence[str],
    language: str | None,
    **settings: Any,
) -> Rows:
    """Return a row for each file and measure. With no `language`, detect it from the references."""
    if not (references := read_summary_files(reference_paths)):
        raise CorpusError("ROUGE needs a reference; give one with --ref")
    texts = [file.text for file in references]
    rouge = Rouge(language_code(language) if language else find_language(texts), **settings)
    for file in references:
        if not rouge.tokens(file.text):
            raise CorpusError(
                f"{file.path}: is an empty reference, with no word in {named([rouge.language])};"
                " replace it or leave it out, or name another language with --language"
            )
    files = read_summary_files(paths)
    rows = (
        {
            "summary": file.path,
            "metric": measure,
            **rouge.score(file.text, texts, measure)._asdict(),
            "signature": rouge.signature(measure, refs=len(texts)),
        }
        for file in files
        for measure in measures or ROUGE_MEASURES
    )
    unread = script_warning(f[:2] for f in files + references if rouge.language == ENGLISH)
    return Rows(COLUMNS, rows, rouge.warnings + unread)
