"""Finds the files that ship with corpusdb."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(name: str) -> Path:
    # A wheel holds these inside the package; a checkout has them beside it.
    packaged = _PACKAGE / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


MIGRATIONS = _folder("migrations")
QUERIES = _folder("queries")
SAMPLE = _PACKAGE / "sample"
SAMPLE_OUTPUTS = _PACKAGE / "sample_outputs" / "chatbot"
DEMO_DATASET = "demo"
