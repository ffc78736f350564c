"""Makes a loaded transformer faster on a CPU, without making a result depend on its batch.

The linear layers run in 8 bits on processors with AVX2 or AVX-512 VNNI, and otherwise in full
precision. Two machines' scores can therefore differ slightly.
"""

from contextlib import suppress
from typing import Any

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn


class _EightBit(nn.Module):
    """A linear layer in 8 bits, with a scale for each token and each output.

    PyTorch's own has one scale for a whole batch, so each text would change the others' results.
    """

    _LARGEST_WEIGHT, _BLOCK, _ROTATES_ALL = 127, 32, False

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        # The layers that narrow get a few huge inputs, beside which the rest would round to 0.
        # Rotating the inputs and the weights alike spreads those out, and keeps the product.
        block, inputs = self._BLOCK, layer.in_features
        rotates = (self._ROTATES_ALL or inputs > layer.out_features) and inputs % block == 0
        self._rotation = torch.tensor(hadamard(block) / block**0.5).float() if rotates else None
        weights, scales = self._rounded(layer.weight.detach(), self._LARGEST_WEIGHT)
        self._weights, self._scales, self._bias = self._packed(weights), scales.T, layer.bias

    def forward(self, values: Tensor) -> Tensor:
        rounded, scales = self._rounded(values.flatten(end_dim=-2))
        sums = self._product(rounded).mul_(scales)
        return torch.addcmul(self._bias, sums, self._scales, out=sums).view(*values.shape[:-1], -1)

    def _packed(self, weights: Tensor) -> Tensor:
        return weights.T.contiguous()

    def _product(self, rounded: Tensor) -> Tensor:
        return torch._int_mm(rounded, self._weights).float()

    def _rounded(self, rows: Tensor, largest: int = 127) -> tuple[Tensor, Tensor]:
        if self._rotation is not None:
            rows = (rows.reshape(-1, self._BLOCK) @ self._rotation).view(rows.shape)
        scales = rows.abs().amax(-1, keepdim=True).clamp_min(1e-9) / largest
        return (rows / scales).round_().to(torch.int8), scales


class _SevenBitWeights(_EightBit):
    """The 8-bit layer for AVX2, with weights in 7 bits.

    AVX2 adds two products in 16 bits, which 8-bit weights would overflow.
    """

    # More rotation makes up for the lost bit.
    _LARGEST_WEIGHT, _BLOCK, _ROTATES_ALL = 63, 64, True
    _SCALE_AND_ZERO = torch.ones(1, dtype=torch.float32), torch.zeros(1, dtype=torch.long)

    def _packed(self, weights: Tensor) -> Tensor:
        packed: Tensor = torch.ops.onednn.qlinear_prepack(weights, None)
        return packed

    def _product(self, rounded: Tensor) -> Tensor:
        inputs = rounded.view(torch.uint8) ^ 128, 1.0, 128  # Unsigned is faster.
        weights = self._weights, *self._SCALE_AND_ZERO
        sums: Tensor = torch.ops.onednn.qlinear_pointwise(
            *inputs, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return sums


@torch.no_grad()
def quantize(model: nn.Module) -> None:
    """Run the linear layers in 8 bits, if the processor and PyTorch have what makes that fast."""
    has = torch.cpu.get_capabilities()
    if has.get("avx512_vnni"):
        kind = _EightBit
    elif has.get("avx2"):
        kind = _SevenBitWeights
    else:
        return
    for module in list(model.modules()):
        for name, layer in list(module.named_children()):
            if isinstance(layer, nn.Linear) and layer.bias is not None:
                # The operators are private to PyTorch. If a trial fails, the layer stays as it is.
                with suppress(AttributeError, RuntimeError, TypeError):
                    (fast := kind(layer))(layer.weight[:1])
                    setattr(module, name, fast)


def skip_far_positions(model: nn.Module) -> None:
    """Have DeBERTa attend over only the distances that a text has, not over all 512."""
    for module in model.modules():
        if hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(_keep_near, with_kwargs=True)


def _keep_near(attention: Any, inputs: tuple[Tensor, ...], keywords: dict[str, Any]) -> None:
    if (table := keywords.get("rel_embeddings")) is not None:
        middle = len(table) // 2
        attention.pos_ebd_size = reach = min(inputs[0].shape[1], middle)
        keywords["rel_embeddings"] = table[middle - reach : middle + reach]
