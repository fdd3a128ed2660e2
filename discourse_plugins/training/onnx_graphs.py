"""Torch modules as ONNX graphs, with int8 weights if asked."""

import copy
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from discourse_plugins.training.fused_attention import fuse_attention
from discourse_plugins.training.outliers import damp_outliers

_OPSET = 17


class WindowEncoder(nn.Module):
    """The embedder on one window with no padding: wordpiece ids and shapes in, vectors out."""

    def __init__(self, embedder: WindowedTransformerEmbedder, int8: bool) -> None:
        super().__init__()
        self.transformer = copy.deepcopy(embedder.transformer)
        fuse_attention(self.transformer)
        self.shape_embedding = embedder.shape_embedding
        self.table = self.transformer.get_input_embeddings().weight.detach()
        self.scales = torch.ones(len(self.table), 1)
        if int8:  # a scale for each row loses far less than ONNX Runtime's one for the table
            self.scales = self.table.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
            self.table = (self.table / self.scales).round().to(torch.int8)

    def forward(self, piece_ids: Tensor, shapes: Tensor) -> Tensor:
        inputs = self.table[piece_ids].float() * self.scales[piece_ids]
        if self.shape_embedding is not None:
            inputs = inputs + self.shape_embedding(shapes)
        # shape: (1, pieces, dim)
        embedded = self.transformer.embeddings(inputs_embeds=inputs.unsqueeze(0))
        return self.transformer.encoder(embedded)[0].squeeze(0)


def write_graph(
    module: nn.Module, inputs: Sequence[Tensor], path: Path, int8: bool, has_outliers: bool = False
) -> None:
    """The first axis of each input may have any length. Outliers are measured on `inputs`."""
    names = [f"input{position}" for position in range(len(inputs))]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every constant size
        torch.onnx.export(
            module.eval(),
            tuple(inputs),
            str(path),
            input_names=names,
            dynamic_axes={name: {0: f"{name}_rows"} for name in names},
            opset_version=_OPSET,
            dynamo=False,
        )
    if int8 and has_outliers:
        graph = onnx.load(path)
        damp_outliers(graph, dict(zip(names, (each.numpy() for each in inputs), strict=True)))
        onnx.save(graph, path)
    if int8:
        # Seven-bit weights cannot saturate the 16-bit sums of x86 processors without VNNI.
        quantize_dynamic(
            path,
            path,
            op_types_to_quantize=["MatMul", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            # ONNX's type inference stops at the attention kernel.
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    graph = onnx.load(path)
    onnx.helper.strip_doc_string(graph)  # they name the files of the machine that exported it
    onnx.save(graph, path)
