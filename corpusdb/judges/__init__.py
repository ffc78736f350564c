"""Lists the judges: the models that say how likely a text is to support a claim."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from corpusdb.errors import CorpusError

if TYPE_CHECKING:
    from corpusdb.judges.judge import Judge

# By name, so that `--help` can list the judges without loading NumPy.
JUDGES = {
    "lexical": "corpusdb.judges.regression.lexical:LexicalJudge",
    "embedding": "corpusdb.judges.regression.embedding:EmbeddingJudge",
    "entailment": "corpusdb.judges.regression.entailment:EntailmentJudge",
    "multilingual": "corpusdb.judges.multilingual:MultilingualJudge",
    "cross-encoder:MODEL": "corpusdb.judges.cross_encoder:CrossEncoderJudge",
    "chat": "corpusdb.judges.chat:ChatJudge",
}


def judge_class(name: str) -> type["Judge"]:
    """Return the class of a judge, or refuse its name."""
    kind, _, model = name.partition(":")
    if (key := f"{kind}:MODEL" if model.strip() else name) not in JUDGES:
        raise CorpusError(f"no judge is named {name!r}; give --judge one of {', '.join(JUDGES)}")
    return cast(type["Judge"], resolve_name(JUDGES[key]))
