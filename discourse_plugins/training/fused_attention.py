"""Self-attention as one ONNX Runtime kernel, which is faster than its traced steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from torch import Tensor, nn
from torch.autograd import Function
from transformers.models.distilbert.modeling_distilbert import MultiHeadSelfAttention


@contextmanager
def fused_attention(transformer: nn.Module) -> Iterator[None]:
    """Replace the transformer's attention for tracing. It must then read one unpadded window.

    Attention that itself depends on positions, as in MPNet, DeBERTa and ModernBERT, is left alone.
    """
    replacements = [
        (parent, name, original, fused)
        for parent in transformer.modules()
        for name, original in parent.named_children()
        if (fused := _fused(name, original))
    ]
    for parent, name, _, fused in replacements:
        parent.add_module(name, fused)
    try:
        yield
    finally:
        for parent, name, original, _ in replacements:
            parent.add_module(name, original)


def _fused(name: str, module: Any) -> nn.Module | None:
    if name == "self" and getattr(module, "position_embedding_type", None) == "absolute":
        projections = [module.query, module.key, module.value]
        return _SelfAttention(projections, module.num_attention_heads, nn.Identity())
    if isinstance(module, MultiHeadSelfAttention):
        projections = [module.q_lin, module.k_lin, module.v_lin]
        return _SelfAttention(projections, module.n_heads, module.out_lin)
    return None


class _SelfAttention(nn.Module):
    def __init__(self, projections: list[nn.Module], heads: int, output: nn.Module) -> None:
        super().__init__()
        self.projections = nn.ModuleList(projections)
        self.output = output
        self._heads = heads

    def forward(self, query: Tensor, *_: Any, **__: Any) -> tuple[Tensor]:
        projected = (project(query) for project in self.projections)
        return (self.output(_Attend.apply(*projected, self._heads)),)


class _Attend(Function):
    @staticmethod
    def forward(_: Any, query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        by_head = (each.unflatten(-1, (heads, -1)).transpose(1, 2) for each in (query, key, value))
        return nn.functional.scaled_dot_product_attention(*by_head).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        node = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return node.setType(query.type())
