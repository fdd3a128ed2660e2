"""Torch modules as ONNX graphs, with int8 weights if asked."""

import warnings
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from discourse_plugins.errors import ModelError
from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from discourse_plugins.training.export_checks import check_graph
from discourse_plugins.training.fused_attention import fused_attention
from discourse_plugins.training.outliers import damp_outliers, undamped

_OPSET = 17
# ONNX Runtime's quantiser replaces a tensor by others, whose names have these endings.
_QUANTISED, _SCALE = "_quantized", "_scale"


class WindowEncoder(nn.Module):
    """The embedder on one window with no padding: wordpiece ids and shapes in, vectors out."""

    def __init__(self, embedder: WindowedTransformerEmbedder, int8: bool) -> None:
        super().__init__()
        self.transformer = embedder.transformer
        self.shape_embedding = embedder.shape_embedding
        self._int8 = int8
        if int8:
            # ONNX Runtime would give the whole table one scale. One for each row loses far less.
            scales = self.table.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
            self.table_scale = nn.Buffer(scales)
            self.table_quantized = nn.Buffer((self.table / scales).round().to(torch.int8))

    @property
    def table(self) -> Tensor:
        """The wordpiece embeddings, before any rounding."""
        return self.transformer.get_input_embeddings().weight.detach()

    def forward(self, piece_ids: Tensor, shapes: Tensor) -> Tensor:
        if self._int8:
            inputs = self.table_quantized[piece_ids].float() * self.table_scale[piece_ids]
        else:
            inputs = self.transformer.get_input_embeddings()(piece_ids)
        if self.shape_embedding is not None:
            inputs = inputs + self.shape_embedding(shapes)
        # shape: (pieces, dim)
        return self.transformer(inputs_embeds=inputs.unsqueeze(0))[0].squeeze(0)


def write_graph(
    module: nn.Module,
    inputs: Sequence[Tensor],
    path: Path,
    int8: bool,
    has_outliers: bool = False,
    trials: Sequence[Sequence[Tensor]] = (),
) -> dict[str, np.ndarray]:
    """Trace a module, and refuse the graph unless it computes what the module does.

    # Parameters

    module : `nn.Module`
    inputs : `Sequence[Tensor]`
        The arguments that it is traced on. In the graph, the first axis of each has any length.
    path : `Path`
        The file to write.
    int8 : `bool`
        Round the matrices to eight bits.
    has_outliers : `bool`, optional (default = `False`)
        Before rounding, damp the channels that are large on `inputs`.
    trials : `Sequence[Sequence[Tensor]]`, optional
        Arguments of other lengths, on which the graph and the module are compared.

    # Returns

    The graph's tensors by name, as they were before any damping or rounding.
    """
    names = [f"input{position}" for position in range(len(inputs))]
    _trace(module.eval(), inputs, names, path)
    # Rounding would hide a small fault, so the graph is first compared without it.
    check_graph(path, module, trials, int8=False)
    graph = onnx.load(path)
    exact = graph_tensors(graph)
    if isinstance(module, WindowEncoder) and int8:
        exact["table"] = module.table.numpy()
    if int8:
        if has_outliers:
            damp_outliers(graph, dict(zip(names, (each.numpy() for each in inputs), strict=True)))
        # Weights get seven bits, which cannot saturate the 16-bit sums of x86 processors without
        # VNNI. A full eight bits are slower, and not reliably more accurate.
        quantize_dynamic(
            graph,
            path,
            op_types_to_quantize=["MatMul", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            # ONNX's type inference stops at the attention kernel.
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        check_graph(path, module, trials, int8=True)
        graph = onnx.load(path)
    onnx.helper.strip_doc_string(graph)  # the tracer writes local paths into them
    onnx.save(graph, path)
    return exact


def graph_tensors(model: onnx.ModelProto) -> dict[str, np.ndarray]:
    """A graph's stored weights by name, in float32, with their scales and damping undone."""
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    tensors = {name: array for name, array in stored.items() if array.dtype == np.float32}
    for name in (each.removesuffix(_QUANTISED) for each in stored if each.endswith(_QUANTISED)):
        # Signed weights are rounded symmetrically, so their zero point is 0.
        levels, scales = stored[name + _QUANTISED], tensors.pop(name + _SCALE)
        # An LSTM has a matrix, and a row of scales, for each direction.
        tensors[name] = levels * (scales[:, None] if levels.ndim == 3 else scales)
    for node in model.graph.node:
        if node.op_type == "MatMulInteger":
            activation, matrix = (name.removesuffix(_QUANTISED) for name in node.input[:2])
            if matrix in tensors:
                tensors[matrix] = undamped(tensors[matrix], activation, stored)
    return tensors


def _trace(module: nn.Module, inputs: Sequence[Tensor], names: list[str], path: Path) -> None:
    fusing = fused_attention(module) if isinstance(module, WindowEncoder) else nullcontext()
    with warnings.catch_warnings(), fusing:
        warnings.simplefilter("ignore")  # the tracer warns of every constant size
        try:
            torch.onnx.export(
                module,
                tuple(inputs),
                str(path),
                input_names=names,
                dynamic_axes={name: {0: f"{name}_rows"} for name in names},
                opset_version=_OPSET,
                dynamo=False,
            )
        except RuntimeError as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise ModelError(
                f"torch could not write {path.name}: {cause}",
                remedy="Run the archive with `allennlp predict`.",
            ) from error
