"""`--judge chat`: a language model on a server of OpenAI's chat protocol."""

import math
from collections.abc import Sequence

from corpusdb.errors import CorpusError
from corpusdb.judges.alone import LoneJudge
from corpusdb.judges.judge import Reading
from corpusdb.judges.server import PROMPT
from corpusdb.judges.spec import JudgeSpec

_SURE = 16
_READINGS = {
    "supported": Reading(_SURE, -_SURE),
    "unsupported": Reading(-_SURE, -math.inf),
    "contradicted": Reading(-_SURE, _SURE),
}


class ChatJudge(LoneJudge):
    """It gives verdicts, so each probability is 0 or 1. A summary's claims make one request."""

    takes, whole_words = ("server",), math.inf

    def __init__(self, spec: JudgeSpec) -> None:
        super().__init__(spec)
        if not spec.server:
            raise CorpusError("--judge chat needs a server; name it with --llm and --llm-model")
        self._server = spec.server
        self.settings = {"judge": "chat", "model": f"{spec.server.chat.model}@{PROMPT}"}

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        return [_READINGS[verdict] for verdict in self._server.verdicts(pairs)]
