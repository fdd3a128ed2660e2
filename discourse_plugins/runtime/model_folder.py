"""An exported model's folder: a manifest, a tokenizer, ONNX graphs and plain arrays."""

from __future__ import annotations

import io
import json
import re
import zlib
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from discourse_plugins.decoding.passages import Network, TrainedLayer
from discourse_plugins.errors import ModelError

FORMAT = "discourse_plugins model"
VERSION = 1
MANIFEST, TOKENIZER, ENCODER = "manifest.json", "tokenizer.json", "encoder.onnx"
BUNDLED = Path(__file__).with_name("bundled_model")

_RESTORE = "Copy the model again, or export it again."


def network_file(layer: str, name: str) -> str:
    return f"{layer}.{name}.onnx"


def weights_file(layer: str) -> str:
    return f"{layer}.npz"


def locate(model: str | PathLike[str] | None) -> Path:
    """The folder of the bundled model, of a local one, or of one downloaded from the hub."""
    if model is None:
        return BUNDLED
    path = Path(model)
    if path.is_dir():
        return path.resolve()
    if path.exists():
        raise ModelError(
            "this is a file, and a model is a folder",
            remedy="For an archive, run `discourse export ARCHIVE -o FOLDER` first.",
            file=path,
        )
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(model)) or path.parent.is_dir():
        raise ModelError("there is no such model folder", file=path)
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        hf_hub_download(str(model), MANIFEST)  # before a download of some other kind of model
        return Path(snapshot_download(str(model)))
    except (OSError, ValueError) as error:
        raise ModelError(
            "there is no such folder, and the Hugging Face hub gave no exported model by that name",
            file=path,
        ) from error


class ModelFolder:
    """Reads each file when it is first needed, and checks it against the manifest."""

    def __init__(self, path: Path, threads: int) -> None:
        self.path = path
        self.manifest = _read_manifest(path / MANIFEST)
        self._options = onnxruntime.SessionOptions()
        self._options.intra_op_num_threads = threads
        self._options.inter_op_num_threads = 1
        # Every window has another length, so a plan of memory would never be used twice.
        self._options.enable_mem_pattern = False
        self._layers: dict[str, TrainedLayer] = {}

    def read(self, name: str) -> bytes:
        try:
            contents = (self.path / name).read_bytes()
        except OSError as error:
            cause = f"the model's file cannot be read: {error.strerror}"
            raise ModelError(cause, remedy=_RESTORE, file=self.path / name) from None
        if zlib.crc32(contents) != self.manifest["checksums"].get(name):
            raise ModelError("the model's file is damaged", remedy=_RESTORE, file=self.path / name)
        return contents

    def network(self, name: str) -> Network:
        session = onnxruntime.InferenceSession(
            self.read(name),
            self._options,
            providers=["CPUExecutionProvider"],
            # The fused kernel takes several times as long as the addition and the norm apart.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        # Inputs are named by position, since a graph has no input that it does not use.
        inputs = [
            (each.name, int(each.name.removeprefix("input"))) for each in session.get_inputs()
        ]
        return lambda *arrays: session.run(None, {name: arrays[at] for name, at in inputs})

    def layer(self, name: str) -> TrainedLayer:
        if name not in self._layers:
            entry = self.manifest["layers"][name]
            networks = {each: self.network(network_file(name, each)) for each in entry["networks"]}
            with np.load(io.BytesIO(self.read(weights_file(name))), allow_pickle=False) as arrays:
                weights = {key: arrays[key].astype(np.float32) for key in arrays}
            self._layers[name] = TrainedLayer(networks, entry["settings"], weights)
        return self._layers[name]


def manifest_checksum(manifest: dict[str, Any]) -> int:
    """Over all that the runtime reads. The layers' settings are left free to be tuned."""
    layers = {
        name: [entry["networks"], sorted(entry["settings"])]
        for name, entry in manifest["layers"].items()
    }
    return zlib.crc32(
        json.dumps([manifest["encoder"], manifest["checksums"], layers], sort_keys=True).encode()
    )


def _read_manifest(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise ModelError(
            f"this is no exported model: it has no {MANIFEST}",
            remedy="Make one with `discourse export DIR/model.tar.gz -o FOLDER`.",
            file=path.parent,
        )
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] == FORMAT and manifest["version"] > VERSION:
            raise ModelError(
                f"the model has format version {manifest['version']}, "
                f"and {VERSION} is the newest known",
                remedy="Upgrade discourse_plugins.",
                file=path,
            )
        is_whole = manifest["format"] == FORMAT and manifest["checksum"] == manifest_checksum(
            manifest
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        is_whole = False
    if not is_whole:
        raise ModelError("the model's manifest is damaged", remedy=_RESTORE, file=path)
    return manifest
