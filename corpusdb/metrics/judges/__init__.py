"""The judges, one file each, the table of them, and the fitting of their coefficients."""

from corpusdb.metrics.judges.embedding import EmbeddingJudge
from corpusdb.metrics.judges.entailment import EntailmentJudge
from corpusdb.metrics.judges.judge import Judge
from corpusdb.metrics.judges.lexical import LexicalJudge

JUDGES: dict[str, type[Judge]] = {
    "lexical": LexicalJudge,
    "embedding": EmbeddingJudge,
    "entailment": EntailmentJudge,
}
TIERS = tuple(JUDGES)
"""Each needs more than the one before, and agrees better with people."""
