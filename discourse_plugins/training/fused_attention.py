"""Self-attention as one ONNX Runtime kernel, which spares the traced graph's transposes."""

from typing import Any

from torch import Tensor, nn
from torch.autograd import Function


def fuse_attention(transformer: nn.Module) -> None:
    """In place, and for one window with no padding. Other kinds of attention are left alone."""
    for module in list(transformer.modules()):
        attention = getattr(module, "self", None)
        if getattr(attention, "position_embedding_type", None) == "absolute":
            module.add_module("self", _SelfAttention(attention))


class _SelfAttention(nn.Module):
    def __init__(self, original: Any) -> None:
        super().__init__()
        self.projections = nn.ModuleList([original.query, original.key, original.value])
        self._heads = original.num_attention_heads

    def forward(self, pieces: Tensor, *_: Any) -> tuple[Tensor]:
        return (_Attend.apply(*(project(pieces) for project in self.projections), self._heads),)


class _Attend(Function):
    @staticmethod
    def forward(_: Any, query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        by_head = (each.unflatten(-1, (heads, -1)).transpose(1, 2) for each in (query, key, value))
        return nn.functional.scaled_dot_product_attention(*by_head).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        node = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return node.setType(query.type())
