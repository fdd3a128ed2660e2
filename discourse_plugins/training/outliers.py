"""Evening out a graph's activations before they are rounded to eight bits.

A few of a transformer's channels are some twenty times as large as the rest. ONNX Runtime gives
all channels one scale, so the small ones would be rounded to only a few levels. Here each large
channel is divided by a factor, and its row of the next matrix is multiplied by the same factor.
The exact result is unchanged, and rounding loses less of it.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

# A channel k times the median size is divided by k to this power. A higher power would make the
# weights' own rounding too coarse.
_STRENGTH = 0.5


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
    divisors = _divisors(model, list(dict.fromkeys(node.input[0] for node in products)), sample)
    for node in products:
        activation, matrix = node.input
        scaled = numpy_helper.to_array(stored[matrix]) * divisors[activation][:, None]
        stored[matrix].CopyFrom(numpy_helper.from_array(scaled, matrix))
        node.input[0] = f"{activation}.damped"
    for name, divisor in divisors.items():
        graph.initializer.append(numpy_helper.from_array(1 / divisor, f"{name}.damping"))
        source = next(at for at, node in enumerate(graph.node) if name in node.output)
        damping = helper.make_node("Mul", [name, f"{name}.damping"], [f"{name}.damped"])
        graph.node.insert(source + 1, damping)


def undamped(matrix: np.ndarray, activation: str, stored: Mapping[str, np.ndarray]) -> np.ndarray:
    """The matrix that multiplies this activation, as it was before `damp_outliers`.

    `stored` has the graph's tensors by name.
    """
    if not activation.endswith(".damped"):
        return matrix
    return matrix * stored[activation.removesuffix(".damped") + ".damping"][:, None]


def _divisors(
    model: onnx.ModelProto, names: list[str], sample: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """For each of these activations, a divisor for each channel."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    session = onnxruntime.InferenceSession(
        probe.SerializeToString(), providers=["CPUExecutionProvider"]
    )
    inputs = {each.name: sample[each.name] for each in session.get_inputs()}
    divisors = {}
    for name, values in zip(names, session.run(names, inputs), strict=True):
        peaks = np.abs(values).reshape(-1, values.shape[-1]).max(axis=0)
        divisors[name] = np.maximum(peaks / max(np.median(peaks), np.float32(1e-3)), 1) ** _STRENGTH
    return divisors
