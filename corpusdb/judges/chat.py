"""Implements `--judge chat`, which asks a language model through OpenAI's chat protocol."""

import math
from collections.abc import Sequence

from corpusdb.errors import CorpusError
from corpusdb.judges.alone import LoneJudge
from corpusdb.judges.judge import EntailmentOdds
from corpusdb.judges.server import PROMPT
from corpusdb.judges.spec import JudgeSpec

_SURE = 16
_ODDS = {
    "supported": EntailmentOdds(_SURE, -_SURE),
    "unsupported": EntailmentOdds(-_SURE, -math.inf),
    "contradicted": EntailmentOdds(-_SURE, _SURE),
}


class ChatJudge(LoneJudge):
    """A judge whose model answers in words, so that each probability is 0 or 1.

    All the claims of one summary go in one request.
    """

    takes, whole_words = ("server",), math.inf

    def __init__(self, spec: JudgeSpec) -> None:
        super().__init__(spec)
        if not spec.server:
            raise CorpusError("--judge chat needs a server; name it with --llm and --llm-model")
        self._server = spec.server
        self.settings = {"judge": "chat", "model": f"{spec.server.chat.model}@{PROMPT}"}

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[EntailmentOdds]:
        return [_ODDS[verdict] for verdict in self._server.verdicts(pairs)]
