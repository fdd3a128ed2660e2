"""Where each of torch's weights lies in an exported model's files, and reading them back.

Tracing renames, transposes, joins and reorders matrices, but it keeps their rows or their columns
whole. So each row is found by its values, and no head has to say how it is exported. Only the rows
that the runtime does not hold are stored beside the index.
"""

import hashlib
import io
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor

from discourse_plugins.runtime.model_folder import ModelFolder
from discourse_plugins.training.onnx_graphs import graph_tensors

WEIGHT_INDEX = "fine_tuning.npz"
_NOT_HELD = -1
# The largest relative error between a stored tensor and its original. Rounding gives about 0.01,
# and comparing a square matrix with its transpose gives more than 1.
_ROUNDING_LIMIT = 0.2


class WeightIndex:
    """Indexes the rows in the runtime's files, and records which of them make up each parameter."""

    def __init__(self) -> None:
        # Each table of rows is a file, a tensor in it, and whether that is read transposed.
        self._tables: list[tuple[str, str, bool]] = []
        self._places: dict[bytes, tuple[int, int]] = {}

    def add_file(self, path: Path, exact: Mapping[str, np.ndarray]) -> None:
        """Index a graph or a file of arrays. `exact` has its tensors before they were rounded."""
        for name, stored in _file_tensors(path.name, path.read_bytes()).items():
            # The quantiser transposes some matrices, and renames some of those.
            original = exact.get(name.removesuffix("_Transposed"))
            tensor = None if original is None else _in_layout_of(stored, original)
            if tensor is None:
                continue
            for transposed in (False, True) if tensor.ndim > 1 else (False,):
                for number, row in enumerate(_rows(tensor, transposed)):
                    self._places.setdefault(_digest(row), (len(self._tables), number))
                self._tables.append((path.name, name, transposed))

    def write(self, state: Mapping[str, Tensor], folder: Path, precision: type) -> dict[str, Any]:
        """Write the index of these parameters, and give the layout that `read_weights` needs.

        Rows that the runtime does not hold are stored with this `precision`.
        """
        arrays: dict[str, Any] = {}
        parameters = {}
        for name, tensor in state.items():
            values, transposed = tensor.numpy(), False
            places = self._find(_rows(values, False))
            if values.ndim == 2 and (places[0] == _NOT_HELD).any():
                by_column = self._find(_rows(values, True))
                if np.mean(by_column[0] == _NOT_HELD) < np.mean(places[0] == _NOT_HELD):
                    places, transposed = by_column, True
            rest = _rows(values, transposed)[places[0] == _NOT_HELD]
            arrays[f"{name}.rest"] = rest.astype(precision) if tensor.is_floating_point() else rest
            # Rows mostly follow each other, so their differences compress to almost nothing.
            arrays[f"{name}.places"] = np.diff(places, prepend=0)
            parameters[name] = {"shape": list(values.shape), "transposed": transposed}
        np.savez_compressed(folder / WEIGHT_INDEX, **arrays)
        return {"tables": self._tables, "parameters": parameters}

    def _find(self, rows: np.ndarray) -> np.ndarray:
        """Each row's table, and its number there. shape: (2, rows)"""
        places = [self._places.get(_digest(row), (_NOT_HELD, 0)) for row in rows]
        return np.array(places, np.int64).reshape(-1, 2).T


def read_weights(folder: ModelFolder, layout: Mapping[str, Any]) -> dict[str, Tensor]:
    """The exported model's parameters by name. `layout` is what `WeightIndex.write` gave."""
    tensors = cache(lambda file: _file_tensors(file, folder.read(file)))
    state = {}
    with np.load(io.BytesIO(folder.read(WEIGHT_INDEX)), allow_pickle=False) as arrays:
        for name, entry in layout["parameters"].items():
            (tables, numbers), rest = arrays[f"{name}.places"].cumsum(1), arrays[f"{name}.rest"]
            precision = np.float32 if rest.dtype.kind == "f" else rest.dtype
            rows = np.empty((len(tables), rest.shape[1]), precision)
            rows[tables == _NOT_HELD] = rest
            for table in np.unique(tables[tables != _NOT_HELD]):
                file, tensor, transposed = layout["tables"][table]
                held = _rows(tensors(file)[tensor], transposed)
                rows[tables == table] = held[numbers[tables == table]]
            values = rows.T if entry["transposed"] else rows
            state[name] = torch.from_numpy(values.reshape(entry["shape"]))
    return state


def _file_tensors(name: str, contents: bytes) -> dict[str, np.ndarray]:
    if name.endswith(".onnx"):
        return graph_tensors(onnx.load_from_string(contents))
    with np.load(io.BytesIO(contents), allow_pickle=False) as arrays:
        return {key: arrays[key].astype(np.float32) for key in arrays}


def _in_layout_of(stored: np.ndarray, original: np.ndarray) -> np.ndarray | None:
    """The original or its transpose, whichever `stored` was rounded from."""
    layouts = [original, original.swapaxes(-1, -2)] if original.ndim > 1 else [original]
    fitting = [each for each in layouts if each.shape == stored.shape and each.size]
    errors = [np.linalg.norm(each - stored) for each in fitting]
    if fitting and min(errors) <= _ROUNDING_LIMIT * np.linalg.norm(original):
        return fitting[np.argmin(errors)]
    return None


def _rows(tensor: np.ndarray, transposed: bool) -> np.ndarray:
    tensor = np.ascontiguousarray(tensor.swapaxes(-1, -2) if transposed else tensor)
    return tensor.reshape(-1, tensor.shape[-1])


def _digest(row: np.ndarray) -> bytes:
    return hashlib.sha256(row.data).digest()
