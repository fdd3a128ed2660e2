"""An exported model's folder: a manifest, a tokenizer, ONNX graphs and plain arrays."""

from __future__ import annotations

import io
import zlib
from itertools import count, takewhile
from pathlib import Path

import numpy as np
import onnxruntime

from discourse_plugins.decoding.passages import Network, TrainedLayer, network_input
from discourse_plugins.errors import ModelError
from discourse_plugins.runtime.manifest import RESTORE, read_manifest

TOKENIZER, ENCODER = "tokenizer.json", "encoder.onnx"


def network_file(layer: str, name: str) -> str:
    return f"{layer}.{name}.onnx"


def weights_file(layer: str) -> str:
    return f"{layer}.npz"


def part_file(name: str, number: int) -> str:
    """A large file is stored as consecutive runs of its bytes, which are numbered from 1."""
    return f"{name}.part{number}"


def load_network(graph: bytes | Path, threads: int, keeps_memory: bool = False) -> Network:
    """An ONNX graph, or its file, as a function of arrays that runs on this many threads."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    # Every window has another length, so a plan of memory would never be used twice.
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = keeps_memory
    session = onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        # The fused kernel takes several times as long as the addition and the norm apart.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
    # Inputs are named by position, since a graph has no input that it does not use.
    inputs = [(each.name, int(each.name.removeprefix("input"))) for each in session.get_inputs()]
    return lambda *arrays: session.run(
        None, {name: network_input(arrays[at]) for name, at in inputs}
    )


class ModelFolder:
    """Reads each file when it is first needed, and checks it against the manifest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest = read_manifest(path)
        self._layers: dict[str, TrainedLayer] = {}

    def read(self, name: str) -> bytes:
        numbered = (part_file(name, number) for number in count(1))
        parts = list(takewhile(self.manifest["checksums"].__contains__, numbered))
        return b"".join(map(self._read_file, parts or [name]))

    def network(self, name: str, threads: int = 1) -> Network:
        # Keeping memory between calls is faster, but the heads' large peaks would add up.
        return load_network(self.read(name), threads, keeps_memory=name == ENCODER)

    def layer(self, name: str) -> TrainedLayer:
        if name not in self._layers:
            entry = self.manifest["layers"][name]
            networks = {each: self.network(network_file(name, each)) for each in entry["networks"]}
            with np.load(io.BytesIO(self.read(weights_file(name))), allow_pickle=False) as arrays:
                weights = {key: arrays[key].astype(np.float32) for key in arrays}
            self._layers[name] = TrainedLayer(networks, entry["settings"], weights)
        return self._layers[name]

    def _read_file(self, name: str) -> bytes:
        try:
            contents = (self.path / name).read_bytes()
        except OSError as error:
            cause = f"the model's file cannot be read: {error.strerror}"
            raise ModelError(cause, remedy=RESTORE, file=self.path / name) from None
        if zlib.crc32(contents) != self.manifest["checksums"].get(name):
            raise ModelError("the model's file is damaged", remedy=RESTORE, file=self.path / name)
        return contents
