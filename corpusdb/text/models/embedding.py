"""Computes the vectors of texts and their tokens, with a sentence-embedding model in ONNX."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusdb.text.models.pretrained import Pretrained, open_session, open_tokenizer

MODEL = Pretrained(
    "the embedding similarity",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    "CORPUSDB_EMBEDDING_MODEL",
    ("onnxruntime", "tokenizers"),
    ("tokenizer.json", "onnx/model_quantized.onnx"),
)
_LONGEST = 256
Vectors = NDArray[np.float32]


class Encoded(NamedTuple):
    """Unit vectors of a text and of each of its tokens."""

    vector: Vectors
    ids: list[int]
    tokens: Vectors


def unit(vectors: Vectors) -> Vectors:
    """Return each vector scaled to length 1."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


class Embedding:
    """The embedding model.

    It runs each text alone, since in a batch its 8-bit rounding would depend on the other texts.
    """

    def __init__(self) -> None:
        tokenizer, model = MODEL.paths()
        try:
            self._tokenizer, self._session = open_tokenizer(tokenizer), open_session(model)
        except Exception as error:  # Each library has errors of its own.
            raise MODEL.damaged(error) from error
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.encode = lru_cache(maxsize=1024)(self._encode)

    def _encode(self, text: str) -> Encoded:
        *ids, end = self._tokenizer.encode(text).ids
        row = np.array([[*ids[: _LONGEST - 1], end]], np.int64)
        feeds = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": 0 * row}
        states = self._session.run(None, {name: feeds[name] for name in self._inputs})[0][0]
        # Without the two markers, unless they are all that there is.
        inner = slice(1, -1) if len(states) > 2 else slice(1)
        return Encoded(unit(states.mean(axis=0)), row[0, inner].tolist(), unit(states[inner]))

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """Return the vector of each text, as a row."""
        return np.array([self.encode(text).vector for text in texts])

    def matrix(
        self, rows: Sequence[str], columns: Sequence[str], floor: float = 0
    ) -> NDArray[np.float64]:
        """Return the cosine of each pair."""
        if not (rows and columns):
            return np.zeros((len(rows), len(columns)))
        tall = self.vectors(rows)
        cosines = tall.astype(float) @ (tall if columns is rows else self.vectors(columns)).T
        return np.asarray(cosines.clip(0, 1))
