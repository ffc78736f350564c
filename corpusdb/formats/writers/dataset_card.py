"""Writes a data card, as JSON or as a README that Hugging Face's `datasets` can load from."""

import json
import re
from collections.abc import Mapping
from typing import Any, get_args

from corpusdb.formats.writers.parquet import TYPE_NAMES

_CARD = re.compile(r"^````json\n(.*)\n````$", re.M | re.S)
_HEADER = re.compile(r"\A---\nconfigs: .*\n(?:dataset_info: .*\n)?---\n\n")
_KEYS = {
    *("corpusdb_version", "format", "schema", "export", "file", "files", "counts", "settings"),
    *("datasets", "note", "label_runs", "model_labelled", "generated", "model_made_pyramids"),
    "inputs",
}


def card_json(card: object) -> str:
    """Return the text of a data card."""
    return json.dumps(card, indent=2, ensure_ascii=False, default=str) + "\n"


def readme(files: Mapping[str, str], types: Mapping[str, Any], about: str, card: object) -> str:
    """Return a README with the file of each split, the columns' types and the data card."""
    data_files = [{"split": split, "path": name} for split, name in files.items()]
    # JSON is YAML too, and needs no thought about quoting.
    header = {"configs": [{"config_name": "default", "data_files": data_files}]}
    if types:
        features = [{"name": name, **_feature(kind)} for name, kind in types.items()]
        header["dataset_info"] = [{"config_name": "default", "features": features}]
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in header.items())
    return f"---\n{lines}---\n\n{_body(about, card)}"


def _body(about: str, card: object) -> str:
    return f"{about}\n````json\n{card_json(card)}````\n"


def is_as_written(text: str, card: Mapping[str, Any], about: str) -> bool:
    """Return whether a card's text has the form that it was written in, and nothing more."""
    forms = card_json(card), json.dumps(card, indent=2) + "\n", _body(about, card)
    return card.keys() <= _KEYS and _HEADER.sub("", text) in forms


def card_in(text: str) -> dict[str, Any] | None:
    """Return the data card that `readme` or `card_json` wrote, or None for any other text."""
    try:
        card = json.loads(found[1] if (found := _CARD.search(text)) else text)
    except (ValueError, RecursionError):
        return None
    return card if isinstance(card, dict) and "corpusdb_version" in card else None


def _feature(kind: Any) -> dict[str, Any]:
    if not (inner := get_args(kind)):
        return {"dtype": TYPE_NAMES[kind]}
    return {"sequence": _feature(inner[0]) if get_args(inner[0]) else TYPE_NAMES[inner[0]]}
