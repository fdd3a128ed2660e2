"""Evening out a graph's activations before they are rounded to eight bits.

A few of a transformer's channels are some twenty times as large as the rest. ONNX Runtime gives
all channels one scale, so the small ones would be rounded to only a few levels. Here each large
channel is divided by a factor, and its row of the next matrix is multiplied by the same factor.
The exact result is unchanged, and rounding loses less of it.

In some layers a few wordpieces are also far larger than the rest, such as RoBERTa's opening one and
its full stops. There the graph divides each wordpiece's row by its own peak, and multiplies the
row of the product by it again. That takes time, so other layers do without it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

# A channel k times the median size is divided by k to this power. A higher power would make the
# weights' own rounding too coarse.
_STRENGTH = 0.5
# Rows are evened out if the largest is this many times the median. Channels then need less.
_UNEVEN_ROWS, _STRENGTH_WITH_EVEN_ROWS = 6, 0.2


def damp_outliers(model: onnx.ModelProto, sample: Mapping[str, np.ndarray]) -> None:
    """Rescale, in place, each matrix product whose weights no other node of the graph uses."""
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    uses = Counter(name for node in graph.node for name in node.input)
    products = [
        node
        for node in graph.node
        if node.op_type == "MatMul" and node.input[1] in stored and uses[node.input[1]] == 1
    ]
    names = list(dict.fromkeys(node.input[0] for node in products))
    # The nodes to put after the one that gives each of these values.
    added: dict[str, list[onnx.NodeProto]] = {}
    for name, sizes in zip(names, _sizes(model, names, sample), strict=True):
        evens_rows = _over_median(sizes.max(axis=1)).max() > _UNEVEN_ROWS
        strength = _STRENGTH_WITH_EVEN_ROWS if evens_rows else _STRENGTH
        divisor = np.maximum(_over_median(sizes.max(axis=0)), 1) ** strength
        graph.initializer.append(numpy_helper.from_array(1 / divisor, f"{name}.damping"))
        added[name] = _damping_nodes(name, evens_rows)
        for node in (each for each in products if each.input[0] == name):
            matrix = stored[node.input[1]]
            scaled = numpy_helper.to_array(matrix) * divisor[:, None]
            matrix.CopyFrom(numpy_helper.from_array(scaled, matrix.name))
            node.input[0] = f"{name}.damped"
            if evens_rows:
                result = node.output[0]
                node.output[0] = evened = f"{result}.evened"
                added[evened] = [helper.make_node("Mul", [evened, f"{name}.peaks"], [result])]
    nodes = [each for node in graph.node for each in (node, *_after(node, added))]
    graph.ClearField("node")
    graph.node.extend(nodes)


def undamped(matrix: np.ndarray, activation: str, stored: Mapping[str, np.ndarray]) -> np.ndarray:
    """The matrix that multiplies this activation, as it was before `damp_outliers`.

    `stored` has the graph's tensors by name.
    """
    if not activation.endswith(".damped"):
        return matrix
    return matrix * stored[activation.removesuffix(".damped") + ".damping"][:, None]


def _damping_nodes(name: str, evens_rows: bool) -> list[onnx.NodeProto]:
    node = helper.make_node
    if not evens_rows:
        return [node("Mul", [name, f"{name}.damping"], [f"{name}.damped"])]
    return [
        node("Mul", [name, f"{name}.damping"], [f"{name}.uneven"]),
        node("Abs", [f"{name}.uneven"], [f"{name}.sizes"]),
        node("ReduceMax", [f"{name}.sizes"], [f"{name}.largest"], axes=[-1]),
        node("Constant", [], [f"{name}.least"], value_float=1e-6),
        node("Max", [f"{name}.largest", f"{name}.least"], [f"{name}.peaks"]),
        node("Div", [f"{name}.uneven", f"{name}.peaks"], [f"{name}.damped"]),
    ]


def _after(
    node: onnx.NodeProto, added: Mapping[str, list[onnx.NodeProto]]
) -> Iterator[onnx.NodeProto]:
    for output in node.output:
        for new in added.get(output, ()):
            yield new
            yield from _after(new, added)


def _sizes(
    model: onnx.ModelProto, names: list[str], sample: Mapping[str, np.ndarray]
) -> list[np.ndarray]:
    """The absolute values of these activations. shape: (wordpieces, channels)"""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    session = onnxruntime.InferenceSession(
        probe.SerializeToString(), providers=["CPUExecutionProvider"]
    )
    inputs = {each.name: sample[each.name] for each in session.get_inputs()}
    return [np.abs(each).reshape(-1, each.shape[-1]) for each in session.run(names, inputs)]


def _over_median(peaks: np.ndarray) -> np.ndarray:
    return peaks / max(np.median(peaks), np.float32(1e-3))
