"""Finds the folder of WordNet's files, and reads its lists of irregular forms."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from corpusdb.errors import CorpusError

PARTS_OF_SPEECH = ("adj", "adv", "noun", "verb")
REMEDY = (
    "run `apt install wordnet-base` or `brew install wordnet`, or set CORPUSDB_WORDNET to the"
    " folder of WordNet 3's noun.exc and data.noun"
)
_USUAL = (
    *("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict"),
    *("~/nltk_data/corpora/wordnet", "/usr/share/nltk_data/corpora/wordnet"),
)


def _usual_places() -> Iterator[Path]:
    yield from (Path(os.environ[name]) for name in ("WNSEARCHDIR", "WNHOME") if os.getenv(name))
    yield from (Path(os.path.expanduser(place)) for place in _USUAL)
    for prefix in ("/opt/homebrew", "/usr/local"):
        yield Path(prefix, "opt", "wordnet")


def find_wordnet() -> Path | None:
    """Return the folder that CORPUSDB_WORDNET names, or else a usual one that has WordNet.

    Return None if the files are not there.
    """
    named = os.environ.get("CORPUSDB_WORDNET")
    for place in [Path(named).expanduser()] if named else _usual_places():
        for folder in (place, place / "dict"):
            if all(os.path.isfile(folder / f"{part}.exc") for part in PARTS_OF_SPEECH):
                return folder
    return None


def not_found() -> str:
    """Return a message that says why `find_wordnet` found nothing, and what to do."""
    named = os.environ.get("CORPUSDB_WORDNET")
    where = f"in {named}, which CORPUSDB_WORDNET names" if named else "on this machine"
    return f"WordNet's files are not {where}; {REMEDY}"


def read_lines(file: Path) -> list[str]:
    """Return the lines of one of WordNet's files, without its licence, which is indented."""
    try:
        lines = file.read_text("latin-1").splitlines()
    except OSError as error:
        raise CorpusError(f"{file}: {error.strerror}; {REMEDY}") from error
    return [line for line in lines if line and not line.startswith(" ")]


@cache
def irregular_forms(folder: Path, part: str) -> dict[str, list[str]]:
    """Return the base forms of each irregular word of one part of speech."""
    rows = map(str.split, read_lines(folder / f"{part}.exc"))
    return {form: bases for form, *bases in rows if bases}
