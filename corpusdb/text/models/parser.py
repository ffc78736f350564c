"""Finds and loads spaCy's English model."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from corpusdb.errors import MissingPartError
from corpusdb.text.models.pretrained import require_extra
from corpusdb.text.words import single_spaced

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_DEFAULT = "en_core_web_sm"
_REMEDY = (
    f"run `python -m spacy download {_DEFAULT}` or `conda install -c conda-forge"
    f" spacy-model-{_DEFAULT}`, or set CORPUSDB_SPACY_MODEL to a model's name or folder"
)


def find_model() -> Path:
    """Return the folder of the model that CORPUSDB_SPACY_MODEL names, or else of the usual one."""
    require_extra("parse", "parsing", "spacy")
    name = os.environ.get("CORPUSDB_SPACY_MODEL") or _DEFAULT
    package = find_spec(name) if name.isidentifier() else None
    places = [
        Path(name).expanduser(),
        *map(Path, package.submodule_search_locations or () if package else ()),
    ]
    # The model may lie inside its package, and that inside a conda environment.
    for place in places:
        for depth in ("", "*/", "*/*/", "lib/*/site-packages/*/*/", "site-packages/*/*/"):
            for config in sorted(place.glob(f"{depth}config.cfg")):
                return config.parent
    raise MissingPartError(f"spaCy's model {name} is not installed; {_REMEDY}")


def model_name(folder: Path) -> str:
    """Return the name and version of the model in a folder, such as `en_core_web_sm-3.8.0`."""
    try:
        return "{lang}_{name}-{version}".format_map(json.loads((folder / "meta.json").read_bytes()))
    except (OSError, ValueError, KeyError) as error:
        raise MissingPartError(f"{folder}: is not a whole spaCy model; {_REMEDY}") from error


@cache
def _load(folder: Path) -> "Language":
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise MissingPartError(f"{folder}: spaCy cannot load it; {_REMEDY}") from error


def parse(folder: Path, sentences: Iterable[str]) -> Iterator["Doc"]:
    """Return the dependency tree of each text, which is taken for one sentence."""
    language = _load(folder)

    def unbroken(text: str) -> "Doc":
        doc = language.make_doc(single_spaced(text))
        for token in doc:
            token.is_sent_start = token.i == 0
        return doc

    return language.pipe(map(unbroken, sentences), batch_size=64)


def tag(folder: Path, texts: Iterable[str]) -> Iterator["Doc"]:
    """Return each text with its parts of speech."""
    return _load(folder).pipe(texts, batch_size=128, disable=["parser", "lemmatizer"])
