"""Makes a loaded transformer faster on a CPU, without making a result depend on its batch."""

from typing import Any

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

_BLOCK = 32


class _EightBit(nn.Module):
    """A linear layer in 8 bits, with a scale for each token and each output.

    PyTorch's own has one scale for a whole batch, so each text would change the others' results.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        # The layers that narrow get a few huge inputs, beside which the rest would round to 0.
        # Rotating the inputs and the weights alike spreads those out, and keeps the product.
        narrows = layer.in_features > layer.out_features and layer.in_features % _BLOCK == 0
        self._rotation = Tensor(hadamard(_BLOCK) / _BLOCK**0.5) if narrows else None
        weights, scales = self._rounded(layer.weight.detach())
        self._weights, self._scales, self._bias = weights.T.contiguous(), scales.T, layer.bias

    def forward(self, values: Tensor) -> Tensor:
        rounded, scales = self._rounded(values.flatten(end_dim=-2))
        sums = torch._int_mm(rounded, self._weights).float().mul_(scales)
        return torch.addcmul(self._bias, sums, self._scales, out=sums).view(*values.shape[:-1], -1)

    def _rounded(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        if self._rotation is not None:
            rows = (rows.reshape(-1, _BLOCK) @ self._rotation).view(rows.shape)
        scales = rows.abs().amax(-1, keepdim=True).clamp_min(1e-9) / 127
        return (rows / scales).round_().to(torch.int8), scales


def quantize(model: nn.Module) -> None:
    """Run the linear layers in 8 bits, if the processor has the instructions that make it fast."""
    if torch.cpu.get_capabilities().get("avx512_vnni"):
        for module in list(model.modules()):
            for name, layer in list(module.named_children()):
                if isinstance(layer, nn.Linear) and layer.bias is not None:
                    setattr(module, name, _EightBit(layer))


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
