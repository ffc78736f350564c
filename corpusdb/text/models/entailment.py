"""Whether one text follows from another, by a model trained on SNLI and MultiNLI."""

import json
from functools import cache

import numpy as np

from corpusdb.text.models.pretrained import Pretrained, open_session, open_tokenizer

MODEL = Pretrained(
    "entailment",
    "cross-encoder/nli-MiniLM2-L6-H768",
    "CORPUSDB_ENTAILMENT_MODEL",
    ("onnxruntime", "tokenizers", "onnx", "safetensors"),
    ("config.json", "tokenizer.json", "model.safetensors"),
)
_LONGEST_PREMISE, _LONGEST_HYPOTHESIS = 192, 64


class Entailment:
    """Each pair runs alone: in a batch, its 8-bit rounding would depend on the others."""

    def __init__(self) -> None:
        config_file, tokenizer, weights_file = MODEL.paths()
        from safetensors.numpy import load_file

        from corpusdb.text.models.roberta import build_graph

        try:
            config, weights = json.loads(config_file.read_text("utf-8")), load_file(weights_file)
            self._session = open_session(build_graph(config, weights))
            self._tokenizer = open_tokenizer(tokenizer)
            words, places, types = (
                weights[f"roberta.embeddings.{name}_embeddings.weight"]
                for name in ("word", "position", "token_type")
            )
            self._words, self._places = words, places[config["pad_token_id"] + 1 :] + types[0]
            labels = {label.lower(): index for label, index in config["label2id"].items()}
            self._entailed, self._end = labels["entailment"], config["eos_token_id"]
        except Exception as error:  # Each library has errors of its own.
            raise MODEL.damaged(error) from error

    def log_odds(self, premise: str, hypothesis: str) -> float:
        first = list(self._tokenizer.encode(premise).ids)[:-1][:_LONGEST_PREMISE]
        second = list(self._tokenizer.encode(hypothesis).ids)[1:-1][:_LONGEST_HYPOTHESIS]
        ids = [*first, self._end, self._end, *second, self._end]
        embedded = self._words[ids] + self._places[: len(ids)]
        logits = self._session.run(None, {"embedded": embedded[np.newaxis]})[0].ravel()
        others = np.logaddexp.reduce(np.delete(logits, self._entailed))
        return float(logits[self._entailed] - others)


def load_entailment() -> Entailment:
    """The model that the environment names, once for each process."""
    return _load(MODEL.source)


@cache
def _load(source: str) -> Entailment:
    return Entailment()
