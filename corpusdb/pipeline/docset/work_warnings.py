"""Warns of people's work whose texts are gone, and of pyramids whose references have changed."""

from collections import Counter

from sqlalchemy import Connection, select

from corpusdb.db import schema as db
from corpusdb.errors import CorpusError
from corpusdb.pipeline.docset.corrections import IS_LOST
from corpusdb.pipeline.docset.selection import first_few
from corpusdb.pipeline.docset.study_log import load_study, stranded

OUTDATED = (
    select(db.docset.c.name).join(db.pyramid).where(db.pyramid.c.is_outdated).order_by("name")
)
CHOICE = "choose with `corpusdb autopyramid --outdated keep` or `--outdated replace`"


def lost_work(connection: Connection) -> list[str]:
    """Return warnings of the verdicts and annotations whose sentence, SCU or docset is gone."""
    warnings = []
    if counts := Counter(connection.scalars(select(db.correction.c.docset).where(IS_LOST))):
        warnings.append(
            f"verdicts whose sentence or SCU is gone are kept, but label nothing:"
            f" {counts.total():,} in {first_few(sorted(counts))}; `corpusdb correct` lists them"
        )
    studies = {each: load_study(connection, each) for each in stranded(connection, db.study_entry)}
    if gone := sorted(each.docset for each, study in studies.items() if study.held or study.drafts):
        warnings.append(
            f"the annotations and pyramid edits of {first_few(gone)} are kept, though the corpus no"
            " longer has their texts; build those again to have them back"
        )
    return warnings


def outdated_warnings(connection: Connection) -> list[str]:
    """Return a warning if any docset's pyramid is outdated."""
    names = list(connection.scalars(OUTDATED))
    return [str(outdated(first_few(names)))] if names else []


def outdated(docsets: str) -> CorpusError:
    """Return the error for a model step that would read an outdated pyramid."""
    return CorpusError(
        f"{docsets}: the references have changed since the pyramid was made, so it gives no model"
        f" label or score. People's work on it is kept; {CHOICE}"
    )
