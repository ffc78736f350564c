"""Finds the facts that summaries state, and the source sentences that they came from.

`Corpus` has a method for each command, and `Scorer` scores strings without a corpus.
"""

from typing import TYPE_CHECKING, Any

from corpusdb.errors import CorpusError

if TYPE_CHECKING:
    from corpusdb.corpus import Corpus
    from corpusdb.scorer import Scorer

__version__ = "0.9.0"
__all__ = ["Corpus", "CorpusError", "Scorer", "__version__"]


def __getattr__(name: str) -> Any:
    # These bring in SQLAlchemy and NumPy, which `corpusdb --help` should not wait for.
    if name == "Corpus":
        from corpusdb.corpus import Corpus

        return Corpus
    if name == "Scorer":
        from corpusdb.scorer import Scorer

        return Scorer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
