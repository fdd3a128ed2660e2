"""From an AllenNLP archive to a folder that the runtime reads."""

import json
import tempfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from allennlp.models.archival import Archive

from discourse_plugins.errors import InputError, ModelError, located
from discourse_plugins.formats.notes import ignore
from discourse_plugins.inputs.block_roles import ROLES
from discourse_plugins.inputs.words import SHAPE_COUNT
from discourse_plugins.models.attached import read_archive
from discourse_plugins.models.joint import JointModel
from discourse_plugins.modules.heads.head import DocumentHead
from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from discourse_plugins.runtime import model_folder
from discourse_plugins.runtime.manifest import (
    FORMAT,
    MANIFEST,
    VERSION,
    manifest_checksum,
    read_manifest,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.training.calibration import fit_calibration
from discourse_plugins.training.export_checks import SAMPLE_TEXT, check_word_vectors
from discourse_plugins.training.fine_tuning.description import write_description
from discourse_plugins.training.fine_tuning.weight_index import WeightIndex
from discourse_plugins.training.onnx_graphs import WindowEncoder, write_graph

# How many words a head is traced on, and how many its graphs are then tried on.
_TRACED_WORDS, _TRIAL_WORDS = 23, 41
# GitHub warns of a file over 50 MiB, and refuses one over 100 MiB.
MOST_FILE_BYTES = 50_000_000


def export_archive(
    archive_path: Path,
    folder: Path,
    *,
    int8: bool = True,
    calibrate_on: Sequence[Document] | None = None,
    note: Callable[[str], None] = ignore,
) -> float:
    """Write an archive's model as a folder, which appears only once it is whole and checked.

    # Parameters

    archive_path : `Path`
        The `model.tar.gz` of a training run.
    folder : `Path`
        A new or empty folder.
    int8 : `bool`, optional (default = `True`)
        Round the weights to eight bits. If false, they stay float32.
    calibrate_on : `Sequence[Document]`, optional
        Annotated documents that the model was not trained on. Its confidences are fitted to how
        often it is right on them.
    note : `Callable[[str], None]`, optional
        Told of each layer that those documents cannot calibrate.

    # Returns

    How far the exported model's word vectors are from the archive's, as a share of their length.
    """
    if not archive_path.exists():
        raise InputError("there is no such archive", file=archive_path)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            "this already exists, and is not overwritten",
            remedy="Name a new or empty folder.",
            file=folder,
        )
    import discourse_plugins.plugin  # noqa: F401

    archive = read_archive(archive_path)
    if not isinstance(archive.model, JointModel) or archive.model.needs_clusters:
        raise ModelError(
            "this kind of model cannot be exported: the runtime reads a text once, with no gate",
            remedy="Run it with `allennlp predict`, or export a joint model, a parser without "
            "coreference, a resolver or a segmenter.",
            file=archive_path,
        )
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.absolute().parent) as scratch:
        staging = Path(scratch, "model")
        staging.mkdir()
        with located(archive_path):
            _write_model(archive, staging, int8)
            difference = check_word_vectors(archive, staging, int8)
        if calibrate_on is not None:
            calibration = fit_calibration(staging, calibrate_on, note)
            _write_manifest(read_manifest(staging) | {"calibration": calibration}, staging)
        staging.replace(folder.absolute())
    return difference


@torch.no_grad()
def _write_model(archive: Archive, folder: Path, int8: bool) -> None:
    model, index = archive.model.eval(), WeightIndex()
    encoder = _write_encoder(archive, folder, int8, index)
    layers = {
        layer: _write_layer(layer, head, model.embedder.get_output_dim(), folder, int8, index)
        for layer, head in model.layers.items()
    }
    (indexer,) = archive.validation_dataset_reader.token_indexers.values()
    write_description(model, indexer.tokenizer, index, folder, int8)
    for file in [*folder.glob("*.onnx"), *folder.glob("*.npz")]:
        _split_if_large(file)
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "language": model.language,
        "weights": "int8" if int8 else "float32",
        "encoder": encoder,
        "layers": layers,
        "checksums": {
            file.name: zlib.crc32(file.read_bytes()) for file in sorted(folder.iterdir())
        },
    }
    _write_manifest(manifest, folder)


def _split_if_large(file: Path) -> None:
    if file.stat().st_size > MOST_FILE_BYTES:
        with file.open("rb") as whole:
            for number, part in enumerate(iter(lambda: whole.read(MOST_FILE_BYTES), b""), 1):
                file.with_name(model_folder.part_file(file.name, number)).write_bytes(part)
        file.unlink()


def _write_manifest(manifest: dict[str, Any], folder: Path) -> None:
    manifest["checksum"] = manifest_checksum(manifest)
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")


def _write_encoder(
    archive: Archive, folder: Path, int8: bool, index: WeightIndex
) -> dict[str, Any]:
    embedder, *others = archive.model.embedder.children()
    if others or not isinstance(embedder, WindowedTransformerEmbedder):
        raise ModelError("only a model with one windowed_transformer embedder can be exported")
    (indexer,) = archive.validation_dataset_reader.token_indexers.values()
    indexer.tokenizer.backend_tokenizer.save(str(folder / model_folder.TOKENIZER), pretty=False)
    # Some activations are large on any wordpieces, and others only in real sentences.
    seeded = torch.Generator().manual_seed(0)
    ids = torch.randint(indexer.tokenizer.vocab_size, (embedder.window,), generator=seeded)
    prose = indexer.tokenizer(SAMPLE_TEXT)["input_ids"][:-1][: len(ids) // 2]
    ids[: len(prose)] = torch.tensor(prose)
    ids[[0, -1]] = embedder.edge_ids
    shapes = torch.randint(len(ROLES) * SHAPE_COUNT, ids.shape, generator=seeded)
    trials = [(ids[:length], shapes[:length]) for length in (3, len(ids) // 3, len(ids) - 1)]
    encoder, sample = WindowEncoder(embedder, int8), (ids, torch.zeros_like(ids))
    path = folder / model_folder.ENCODER
    index.add_file(path, write_graph(encoder, sample, path, int8, has_outliers=True, trials=trials))
    return {
        "window": embedder.window,
        "tokenisation": indexer.tokenisation(archive.model.vocab),
        "cut_at_edus": indexer.cut_at_edus,
        "block_roles": embedder.block_roles,
        "edge_ids": embedder.edge_ids.tolist(),
        "unknown_id": indexer.unknown_id,
    }


def _write_layer(
    layer: str, head: DocumentHead, dim: int, folder: Path, int8: bool, index: WeightIndex
) -> dict[str, Any]:
    seeded = torch.Generator().manual_seed(0)
    samples, trials = (
        head.sample_inputs(torch.randn(count, dim, generator=seeded))
        for count in (_TRACED_WORDS, _TRIAL_WORDS)
    )
    for name, network in head.networks().items():
        path = folder / model_folder.network_file(layer, name)
        index.add_file(path, write_graph(network, samples[name], path, int8, trials=[trials[name]]))
    precision = np.float16 if int8 else np.float32
    exact, path = head.weights(), folder / model_folder.weights_file(layer)
    weights: dict[str, Any] = {name: array.astype(precision) for name, array in exact.items()}
    np.savez(path, **weights)
    index.add_file(path, exact)
    assert head.decoder_class
    return {
        "decoder": head.decoder_class.type,
        "labels": head.decoder_class.labels(head.settings()),
        "networks": list(head.networks()),
        "settings": head.settings(),
    }
