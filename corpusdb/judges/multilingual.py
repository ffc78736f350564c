"""Implements `--judge multilingual`, a cross-encoder that reads about a hundred languages."""

from dataclasses import replace

from corpusdb.judges.cross_encoder import CrossEncoderJudge
from corpusdb.text.models import entailment
from corpusdb.text.models.pretrained import Pretrained

MODEL = replace(
    entailment.MODEL,
    purpose="the multilingual judge",
    default="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    commit="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    variable="CORPUSDB_MULTILINGUAL_MODEL",
)


class MultilingualJudge(CrossEncoderJudge):
    """The default judge for text that is not in English."""

    def _pretrained(self) -> Pretrained:
        return MODEL
