"""Faster dropout and attention for training an encoder on a CPU, where torch's own are slow."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

_LEVELS = 2**16


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Dropout that cuts each 64-bit random number into four, and so draws a quarter as many."""
    if not training or p in (0, 1):
        return torch.dropout(input, p, training)
    draws = torch.empty(math.ceil(input.numel() / 4), dtype=torch.int64).random_(-(2**63), None)
    levels = draws.view(torch.int16)[: input.numel()].view(input.shape)
    return input * (levels >= int(p * _LEVELS) - _LEVELS // 2).to(input.dtype) / (1 - p)


def attention(
    query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None, dropout_p: float
) -> Tensor:
    """In bfloat16, plain matrix products take half the time of the fused kernel."""
    scores = (query * query.size(-1) ** -0.5) @ key.transpose(-2, -1)
    if attn_mask is not None:
        # Local attention masks whole rows of padding, and a row of minus infinity would give NaN.
        scores += attn_mask.to(scores.dtype).clamp(min=torch.finfo(scores.dtype).min / 2)
    return dropout(scores.softmax(-1), dropout_p) @ value


class CpuKernels(TorchFunctionMode):
    """Inside this context, a transformer on the CPU uses the two functions above."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        if func is nn.functional.dropout:
            return dropout(*args, **kwargs)
        if func is nn.functional.scaled_dot_product_attention and _is_plain(*args, **kwargs):
            query, key, value = args
            mask, dropout_p = kwargs.get("attn_mask"), kwargs.get("dropout_p", 0.0)
            return attention(query, key, value, mask, dropout_p)
        return func(*args, **kwargs)


def _is_plain(
    *tensors: Tensor, attn_mask: Tensor | None = None, dropout_p: float = 0.0, **options: Any
) -> bool:
    is_additive = attn_mask is None or attn_mask.is_floating_point()
    in_bfloat16 = len(tensors) == 3 and tensors[0].dtype == torch.bfloat16
    return in_bfloat16 and is_additive and not any(options.values())
