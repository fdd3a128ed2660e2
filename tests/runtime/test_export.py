"""An exported model against the archive that it came from."""

import logging
import re

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

import discourse_plugins
from discourse_plugins.cli.main import build_app
from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.modules.heads.segmentation import BoundaryScorer
from discourse_plugins.runtime.encoder import Encoder
from discourse_plugins.runtime.model_folder import ModelFolder
from discourse_plugins.training.export import export_archive
from discourse_plugins.training.fine_tuning.source import Source
from discourse_plugins.training.fused_attention import _Attend
from tests.training_tools import decisions, predictor, sample, trained


def exported(name, encoder, folder, int8):
    export_archive(trained(name, encoder), folder, int8=int8)
    return discourse_plugins.load(folder)


@pytest.mark.parametrize(
    ("name", "given", "layer"),
    [
        ("joint", (), "rst"),
        ("coref", (), "clusters"),
        ("rst_nocoref", ("edus", "sentences"), "rst"),
    ],
)
def test_float32_decides_as_the_archive_does(name, given, layer, tiny_encoder, tmp_path):
    analyzer = exported(name, tiny_encoder, tmp_path / "model", int8=False)
    documents = [document.only(*given) for document in sample("train")[:3]]
    expected = [predictor(name, tiny_encoder).analyse(document) for document in documents]
    assert all(getattr(document, layer) for document in expected)
    for ours, theirs in zip(analyzer.pipe(documents), expected, strict=True):
        assert decisions(ours) == decisions(theirs)
        assert [node.confidence for node in ours.rst] == pytest.approx(
            [node.confidence for node in theirs.rst], abs=1e-3
        )


def test_every_int8_network_is_close_to_the_archives(tiny_encoder, tmp_path):
    analyzer = exported("joint", tiny_encoder, tmp_path / "model", int8=True)
    model, folder = predictor("joint", tiny_encoder)._model, ModelFolder(tmp_path / "model")
    torch.manual_seed(0)
    words = torch.randn(41, model.embedder.get_output_dim())  # not the length that was traced
    for layer, head in model.layers.items():
        for name, inputs in head.sample_inputs(words).items():
            arrays = [tensor.detach().numpy() for tensor in inputs]
            expected = head.trained_layer().networks[name](*arrays)
            for ours, theirs in zip(
                folder.layer(layer).networks[name](*arrays), expected, strict=True
            ):
                if theirs.dtype.kind == "f":
                    np.testing.assert_allclose(ours, theirs, atol=0.15, err_msg=f"{layer}.{name}")

    document = sample("dev")[0].only("edus", "sentences")
    ours, theirs = analyzer(document).rst, predictor("joint", tiny_encoder).analyse(document).rst
    shared = {node.span for node in ours} & {node.span for node in theirs}
    assert len(shared) >= 0.9 * len(theirs)
    assert not any(str(tmp_path).encode() in file.read_bytes() for file in folder.path.iterdir())


def test_what_cannot_be_exported_is_refused_and_nothing_is_written(tiny_encoder, tmp_path):
    with pytest.raises(InputError, match="no such archive"):
        export_archive(tmp_path / "model.tar.gz", tmp_path / "model")
    with pytest.raises(ModelError, match="cannot be exported"):
        export_archive(trained("rst_coreffeats_gold", tiny_encoder), tmp_path / "model")
    assert not list(tmp_path.iterdir())
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not overwritten"):
        export_archive(trained("joint", tiny_encoder), tmp_path)
    with pytest.raises(ModelError, match="not a model archive"):
        export_archive(tmp_path / "notes.txt", tmp_path / "model")
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_the_command_says_how_far_the_vectors_differ(tiny_encoder, tmp_path):
    arguments = ["export", str(trained("joint", tiny_encoder)), "-o", str(tmp_path / "model")]
    result = CliRunner().invoke(build_app(), arguments)
    logging.disable(logging.NOTSET)  # the command has turned warnings off
    (percent,) = re.findall(r"differ from the archive's by ([\d.]+)%", result.output)
    assert 0.01 < float(percent) < 5


def unscaled_attention(graph, query, key, value, heads):
    settings = {"num_heads_i": heads, "scale_f": 5000.0}
    node = graph.op("com.microsoft::MultiHeadAttention", query, key, value, **settings)
    return node.setType(query.type())


def of_the_traced_length(self, words):
    return self.scorer(torch.cat([words[:-1], words[1:]], dim=1).view(len(words) - 1, -1))


def reversed_pieces(self, *arguments, call=Encoder.__call__):
    return (vectors[::-1] for vectors in call(self, *arguments))


@pytest.mark.parametrize(
    ("owner", "name", "fault", "message"),
    [
        (_Attend, "symbolic", staticmethod(unscaled_attention), "of encoder.onnx differ"),
        (BoundaryScorer, "forward", of_the_traced_length, r"edus\.boundaries\.onnx"),
        (Encoder, "__call__", reversed_pieces, "the word vectors differ"),
    ],
    ids=["wrong results", "one length only", "the runtime"],
)
def test_a_broken_export_is_refused_and_leaves_no_folder(
    owner, name, fault, message, tiny_encoder, tmp_path, monkeypatch
):
    archive = trained("joint", tiny_encoder)
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(ModelError, match=message):
        export_archive(archive, tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_a_large_file_is_stored_in_parts_that_read_as_the_whole(
    tiny_encoder, tmp_path, monkeypatch
):
    whole = exported("segmenter", tiny_encoder, tmp_path / "whole", int8=True)
    monkeypatch.setattr("discourse_plugins.training.export.MOST_FILE_BYTES", 2000)
    in_parts = exported("segmenter", tiny_encoder, tmp_path / "parts", int8=True)
    stored = [file for file in (tmp_path / "parts").iterdir() if file.suffix != ".json"]
    assert max(file.stat().st_size for file in stored) == 2000
    text = sample("dev")[0].text
    assert in_parts(text) == whole(text)
    weights = (Source(str(tmp_path / name), None).weights() for name in ("parts", "whole"))
    torch.testing.assert_close(*weights, rtol=0, atol=0)

    (tmp_path / "parts" / "encoder.onnx.part2").unlink()
    with pytest.raises(ModelError, match=r"encoder\.onnx\.part2"):
        discourse_plugins.load(tmp_path / "parts")(text)
