"""Every family of encoder trains, exports and parses."""

import numpy as np
import onnx
import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.predictors import Predictor

import discourse_plugins
from discourse_plugins.modules import windowed_embedder
from discourse_plugins.modules.gates import CorefGate
from discourse_plugins.modules.pair_encoder import PairEncoder
from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer
from discourse_plugins.training.export import export_archive
from discourse_plugins.training.fine_tuning.source import Source
from tests.tiny_encoders import FAMILIES, POSITIONS, write_encoder
from tests.training_tools import configured, sample, train

FUSED = {"bert", "roberta", "xlm-roberta", "distilbert", "electra"}


@pytest.fixture(scope="module", params=FAMILIES)
def family(request):
    return request.param


@pytest.fixture(scope="module")
def encoder(family, tmp_path_factory):
    return write_encoder(family, tmp_path_factory.mktemp("encoders") / family)


def one_piece_words(*lengths):
    """The embedder's arguments for texts of these lengths."""
    places = torch.arange(max(lengths)).expand(len(lengths), -1)
    mask, zeros = places < torch.tensor(lengths).unsqueeze(1), torch.zeros_like(places)
    return (places + 10) * mask, places * mask, (places + 1) * mask, zeros, zeros, mask


def test_it_trains_exports_and_parses(family, encoder, tmp_path):
    small = {
        "model.text_field_embedder.token_embedders.tokens.window": POSITIONS,
        "dataset_reader.max_instances": 2,
    }
    archive = train(configured("segmenter", encoder, small), tmp_path / "run")
    assert export_archive(archive, tmp_path / "float32", int8=False) < 1e-4
    assert 1e-4 < export_archive(archive, tmp_path / "int8") < 0.1

    document = sample("dev")[0].only()
    predictor = Predictor.from_path(archive)
    expected = predictor.analyse(document)
    assert discourse_plugins.load(tmp_path / "float32")(document).edus == expected.edus
    assert discourse_plugins.load(tmp_path / "int8")(document).edus
    kernels = {node.op_type for node in onnx.load(tmp_path / "int8" / "encoder.onnx").graph.node}
    assert ("MultiHeadAttention" in kernels) == (family in FUSED)

    # Fine-tuning reads the rounded weights back, and tokenises in the same way.
    source = Source(str(tmp_path / "int8"), None)
    weights, (embedder,) = source.weights(), predictor._model.embedder.children()
    for name, exact in embedder.state_dict(prefix="encoder.").items():
        assert (weights[name] - exact).norm() <= 0.03 * exact.norm(), name
    (own,) = predictor._dataset_reader.token_indexers.values()
    kept = WordpieceIndexer(source.encoder_files)
    assert kept.tokenizer(document.text).input_ids == own.tokenizer(document.text).input_ids
    WindowedTransformerEmbedder(source.encoder_files, POSITIONS, pretrained=False)


def test_the_longest_window_is_read_and_a_longer_one_is_refused(encoder):
    embedder = WindowedTransformerEmbedder(encoder, POSITIONS).eval()
    assert embedder(*one_piece_words(POSITIONS - 2)).shape == (1, POSITIONS - 2, 16)
    ids, _, ends, *_ = one_piece_words(POSITIONS - 3, 5)
    assert PairEncoder(encoder, POSITIONS)(ids, ends, [2, 2]).shape == (2, 16)
    for module in (WindowedTransformerEmbedder, PairEncoder):
        with pytest.raises(ConfigurationError, match=f"to {POSITIONS}, not {POSITIONS + 1}"):
            module(encoder, POSITIONS + 1)


def test_a_gate_and_much_padding_train_in_bfloat16(encoder, monkeypatch):
    monkeypatch.setattr(
        windowed_embedder, "training_autocast", lambda *_: torch.autocast("cpu", torch.bfloat16)
    )
    gate = CorefGate(WindowedTransformerEmbedder(encoder, POSITIONS, word_shapes=True))
    vectors = gate(*one_piece_words(50, 3), clusters=[[np.array([[0, 2], [5, 6]])], []])
    vectors[..., 0].sum().backward()
    assert vectors.isfinite().all()
    assert all(each.grad.isfinite().all() for each in gate.parameters() if each.grad is not None)
    assert gate.gate.linear.weight.grad.any()


def test_an_archive_that_named_the_whole_table_of_positions_still_opens(tmp_path):
    encoder = write_encoder("roberta", tmp_path / "encoder")
    (tmp_path / "weights.th").touch()
    embedder = WindowedTransformerEmbedder(encoder, POSITIONS + 2, serialization_dir=str(tmp_path))
    assert embedder.window == POSITIONS
