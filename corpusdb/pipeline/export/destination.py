"""Where an export goes: one file with its card, or a folder with a file for each split."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from corpusdb.errors import CorpusError
from corpusdb.formats.files.atomic import atomic_text_file
from corpusdb.formats.writers.dataset_card import card_in, readme

_ABOUT = """# A training set from corpusdb

Load it with `datasets.load_dataset(FOLDER)`. `probability` and the columns that start with `model`
are model-labelled. `oracle` is the greedy ROUGE selection. `label_source` says where people's
labels came from, and null means unjudged. The texts keep the licence of their source. The card
below has the counts, settings and signatures. For a trainer's style, `labels` says whose they are.
"""


def sha256_of(file: Path) -> str:
    """Return a file's checksum."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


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
        self._earlier: Mapping[str, Any] = {}

    def prepare(self) -> None:
        """Make the folder. Refuse one whose README is somebody else's."""
        if not self.is_folder:
            return
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if self.card.exists():
                if not (card := card_in(self.card.read_text("utf-8", "replace"))):
                    raise CorpusError(f"{self.card}: is no export's card; give --to another folder")
                self._earlier = card.get("files", {})
        except OSError as error:
            raise CorpusError(f"{self.path}: {error.strerror}; give --to another folder") from error

    def write_card(
        self, card: Mapping[str, Any], splits: Mapping[str, Path], types: Mapping[str, Any]
    ) -> list[Path]:
        """Write the card. Return the files of the folder's last export that are now left over."""
        with atomic_text_file(self.card) as stream:
            if self.is_folder:
                stream.write(readme({k: v.name for k, v in splits.items()}, types, _ABOUT, card))
            else:
                stream.write(json.dumps(card, indent=2, ensure_ascii=False, default=str) + "\n")
        left = (self.path / Path(name).name for name in self._earlier if name not in card["files"])
        return [p for p in left if p.is_file() and sha256_of(p) == self._earlier.get(p.name)]
