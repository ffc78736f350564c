"""Works out where an export goes: to one file, or to a folder with a file for each split."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.formats.files.ledger import sha256_of
from corpusdb.formats.writers.dataset_card import card_in, card_json, is_as_written, readme

_ABOUT = """# A training set from corpusdb

Load it with `datasets.load_dataset(FOLDER)`. `probability` and the columns that start with `model`
are model-labelled. `oracle` is the greedy ROUGE selection. `label_source` says where people's
labels came from, and null means unjudged. The texts keep the licence of their source. The card
below has the counts, settings and signatures. For a trainer's style, `labels` says whose they are.
"""


def checksums_by_card(card_path: Path) -> dict[Path, str]:
    """Return the checksums of an earlier export's files, and its card's if that looks unedited.

    With these, corpusdb recognizes its own export even if the folder's ledger lacks it, as when it
    was copied or an older release wrote it.
    """
    found = {}
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        if card_path.is_file() and (card := card_in(text := card_path.read_bytes().decode())):
            if is_as_written(text, card, _ABOUT):
                found[card_path] = sha256_of(card_path)
            if "file" in card:
                found[Path(str(card_path).removesuffix(".card.json"))] = card["file"]["sha256"]
            for name, sha256 in card.get("files", {}).items():
                found[card_path.with_name(name)] = sha256
    return found


class Destination:
    """A path given to --to. It is a folder if it is one already, or ends in a slash."""

    def __init__(self, to: str, formats: Collection[str], format: str | None) -> None:
        self.path = path = Path(to)
        self.is_folder = to.endswith(("/", os.sep)) or path.is_dir()
        self.format = format or "jsonl" if self.is_folder else path.suffix.lower().removeprefix(".")
        if self.format not in formats:
            listed = ", ".join(f".{each}" for each in formats)
            folder = ", or in / for a folder" * ("jsonl" in formats)
            raise CorpusError(f"{to}: cannot tell the format; end the name in {listed}{folder}")
        if format not in (None, self.format):
            raise CorpusError(f"{to}: is not named as --format {format} is; leave that out")
        self.card = path / "README.md" if self.is_folder else Path(f"{path}.card.json")

    def card_text(
        self, card: Mapping[str, Any], splits: Mapping[str, Path], types: Mapping[str, Any]
    ) -> str:
        """Return the card as it is written: a folder's README, or else JSON."""
        if self.is_folder:
            return readme({k: v.name for k, v in splits.items()}, types, _ABOUT, card)
        return card_json(card)
