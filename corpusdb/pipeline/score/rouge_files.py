"""The rouge step: files against reference files, with no database."""

from collections.abc import Sequence

from corpusdb.errors import CorpusError
from corpusdb.formats.summary_files import read_summary_files
from corpusdb.metrics import ROUGE_MEASURES
from corpusdb.metrics.rouge import Rouge, has_tokens, script_warning
from corpusdb.pipeline.engine.results import Rows

COLUMNS = ("summary", "metric", "recall", "precision", "f", "signature")


def rouge_files(
    paths: Sequence[str], reference_paths: Sequence[str], measures: Sequence[str], rouge: Rouge
) -> Rows:
    """Return a row for each file and measure."""
    if not (references := read_summary_files(reference_paths)):
        raise CorpusError("ROUGE needs a reference; give one with --ref")
    for file in references:
        if not has_tokens(file.text):
            raise CorpusError(
                f"{file.path}: is an empty reference, with no letter from a to z and no digit;"
                " ROUGE reads only the Latin script, so replace it or leave it out"
            )
    texts = [file.text for file in references]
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
    return Rows(COLUMNS, rows, rouge.warnings + script_warning(f[:2] for f in files + references))
