"""Turns a RoBERTa classifier's weights into an 8-bit ONNX graph, so that PyTorch is not needed."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# Seven bits, since processors without VNNI would overflow on eight.
_LARGEST = 63
_MICROSOFT = "com.microsoft"


class _Graph:
    def __init__(self, weights: Mapping[str, NDArray[Any]], epsilon: float) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._weights, self._epsilon = weights, epsilon

    def node(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def dense(self, value: str, name: str) -> str:
        weight, bias = self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"]
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-12) / _LARGEST
        rounded = np.round(weight / scale).astype(np.int8)
        return self.node(
            "DynamicQuantizeMatMul", value, rounded, scale, "", bias, domain=_MICROSOFT
        )

    def norm(self, value: str, name: str) -> str:
        gain, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.node("LayerNormalization", value, gain, bias, epsilon=self._epsilon)

    def close(self, value: str, residual: str, name: str) -> str:
        total = self.node("Add", self.dense(value, f"{name}.dense"), residual)
        return self.norm(total, f"{name}.LayerNorm")

    def first_token(self, value: str) -> str:
        return self.node("Gather", value, np.array([0]), axis=1)


def build_graph(config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> bytes:
    """A model from `embedded`, the summed embeddings of one text's tokens, to its logits."""
    graph = _Graph(weights, config["layer_norm_eps"])
    state = graph.norm("embedded", "roberta.embeddings.LayerNorm")
    layers = config["num_hidden_layers"]
    for layer in range(layers):
        name = f"roberta.encoder.layer.{layer}"
        key, value = (graph.dense(state, f"{name}.attention.self.{p}") for p in ("key", "value"))
        if layer == layers - 1:
            # The classifier reads nothing else.
            state = graph.first_token(state)
        query = graph.dense(state, f"{name}.attention.self.query")
        heads = config["num_attention_heads"]
        mixed = graph.node(
            "MultiHeadAttention", query, key, value, num_heads=heads, domain=_MICROSOFT
        )
        state = graph.close(mixed, state, f"{name}.attention.output")
        wide = graph.node(
            "Gelu", graph.dense(state, f"{name}.intermediate.dense"), domain=_MICROSOFT
        )
        state = graph.close(wide, state, f"{name}.output")
    pooled = graph.node("Tanh", graph.dense(state, "classifier.dense"))
    logits = graph.dense(pooled, "classifier.out_proj")

    shape = [1, "tokens", config["hidden_size"]]
    inputs = [helper.make_tensor_value_info("embedded", TensorProto.FLOAT, shape)]
    outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "roberta", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())
