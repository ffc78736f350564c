"""Writes the README by which Hugging Face's `datasets` finds a folder's splits and types."""

import json
import re
from collections.abc import Mapping
from typing import Any, get_args

from corpusdb.formats.writers.parquet import TYPE_NAMES

_CARD = re.compile(r"^````json\n(.*)\n````$", re.M | re.S)


def readme(files: Mapping[str, str], types: Mapping[str, Any], about: str, card: object) -> str:
    """Return a README with the file of each split, the columns' types and the data card."""
    data_files = [{"split": split, "path": name} for split, name in files.items()]
    # JSON is YAML too, and needs no thought about quoting.
    header = {"configs": [{"config_name": "default", "data_files": data_files}]}
    if types:
        features = [{"name": name, **_feature(kind)} for name, kind in types.items()]
        header["dataset_info"] = [{"config_name": "default", "features": features}]
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in header.items())
    shown = json.dumps(card, indent=2, ensure_ascii=False, default=str)
    return f"---\n{lines}---\n\n{about}\n````json\n{shown}\n````\n"


def card_in(text: str) -> dict[str, Any] | None:
    """Return the data card of a README that `readme` made, or None for any other."""
    try:
        card = json.loads(found[1]) if (found := _CARD.search(text)) else None
    except ValueError:
        return None
    return card if isinstance(card, dict) and "corpusdb_version" in card else None


def _feature(kind: Any) -> dict[str, Any]:
    if not (inner := get_args(kind)):
        return {"dtype": TYPE_NAMES[kind]}
    return {"sequence": _feature(inner[0]) if get_args(inner[0]) else TYPE_NAMES[inner[0]]}
