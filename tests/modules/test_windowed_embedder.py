import shutil
from itertools import accumulate

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from transformers import BertConfig, BertModel

from discourse_plugins.errors import ModelError
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from tests.modules.encoding import indexer, tensors
from tests.training_tools import sample

WINDOW = 32
TEXTS = [document.text.encode("ascii", "ignore").decode() for document in sample("dev")]


@pytest.fixture
def embedder(tiny_encoder):
    return WindowedTransformerEmbedder(tiny_encoder, window=WINDOW).eval()


def windows_read(embedder, inputs):
    """The wordpiece ids in each window that the encoder is given, and the word vectors."""
    table, windows = embedder.transformer.get_input_embeddings().weight, []

    def record(module, args, kwargs):
        for row, is_real in zip(
            kwargs["inputs_embeds"], kwargs["attention_mask"].bool(), strict=True
        ):
            windows.append(torch.cdist(row[is_real], table).argmin(1).tolist())

    embedder.transformer.register_forward_pre_hook(record, with_kwargs=True)
    return windows, embedder(**inputs)


def test_no_word_is_cut_and_none_is_dropped(embedder, tiny_encoder):
    text, tokenizer = "\n\n".join(TEXTS), indexer(tiny_encoder).tokenizer
    windows, _ = windows_read(embedder, tensors(tiny_encoder, text))
    assert len(windows) > 10
    assert max(map(len, windows)) <= WINDOW
    assert {(ids[0], ids[-1]) for ids in windows} == {tuple(tokenizer.encode(""))}
    pieces = [piece for ids in windows for piece in ids[1:-1]]
    assert pieces == tokenizer.encode(text, add_special_tokens=False)
    assert not any(tokenizer.convert_ids_to_tokens(ids[1]).startswith("##") for ids in windows)


def test_a_word_is_the_mean_of_its_first_and_last_piece_in_its_own_window(embedder, tiny_encoder):
    inputs = tensors(tiny_encoder, TEXTS[0])
    windows, vectors = windows_read(embedder, inputs)
    encoder = WindowedTransformerEmbedder(tiny_encoder).transformer.eval()
    pieces = torch.cat([encoder(torch.tensor([ids]))[0][0, 1:-1] for ids in windows])
    ends = inputs["piece_ends"][0].tolist()
    assert set(accumulate(len(ids) - 2 for ids in windows)) <= set(ends)
    expected = (pieces[[0, *ends[:-1]]] + pieces[[end - 1 for end in ends]]) / 2
    torch.testing.assert_close(vectors[0], expected)


def test_a_batch_gives_what_each_text_gives_alone(embedder, tiny_encoder):
    texts = [TEXTS[0], "Hello", "", TEXTS[1]]
    for text, rows in zip(texts, embedder(**tensors(tiny_encoder, *texts)), strict=True):
        count = len(Words(text))
        torch.testing.assert_close(rows[:count], embedder(**tensors(tiny_encoder, text))[0])
        assert not rows[count:].any()


@pytest.mark.parametrize(
    "text, count",
    [("rain " * 2000, 2000), ("a " + "x" * 5000 + " b", 3), ("a \ud800 \x00 😀", 4), ("Hello", 1)],
    ids=["long sentence", "long word", "unknown characters", "one word"],
)
def test_every_word_of_an_awkward_text_gets_a_vector(text, count, embedder, tiny_encoder):
    (vectors,) = embedder(**tensors(tiny_encoder, text))
    assert len(vectors) == count
    assert (vectors.norm(dim=1) > 0).all()


def test_a_window_longer_than_the_encoder_reads_is_refused(tiny_encoder):
    with pytest.raises(ConfigurationError, match="to 512, not 600"):
        WindowedTransformerEmbedder(tiny_encoder, window=600)


def test_a_missing_encoder_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"the encoder '.*absent' could not be loaded"):
        WindowedTransformerEmbedder(str(tmp_path / "absent"), serialization_dir=str(tmp_path))


def test_only_the_lowest_layers_are_kept(tiny_encoder, tmp_path):
    deep = BertModel(BertConfig.from_pretrained(tiny_encoder, num_hidden_layers=3))
    shutil.copytree(tiny_encoder, tmp_path, dirs_exist_ok=True)
    deep.save_pretrained(tmp_path)
    kept = WindowedTransformerEmbedder(str(tmp_path), layers=2).transformer.encoder.layer
    torch.testing.assert_close(kept.state_dict(), deep.encoder.layer[:2].state_dict())
    with pytest.raises(ConfigurationError, match="from 1 to 3 layers, not 4"):
        WindowedTransformerEmbedder(str(tmp_path), layers=4)
