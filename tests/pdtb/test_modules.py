import logging
import math

import pytest
import torch
from allennlp.data import Vocabulary
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.errors import InputError
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.bilstm import BiLstm
from discourse_plugins.modules.glove import GloveEmbedding
from discourse_plugins.modules.heads.segmentation import SegmentationHead
from discourse_plugins.modules.pair_encoder import PairEncoder, equal_shares
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import Span


def test_bilstm_equals_torchs_on_each_unpadded_row():
    torch.manual_seed(0)
    ours, theirs = BiLstm(3, 4), torch.nn.LSTM(3, 4, bidirectional=True)
    backwards = {f"{name}_reverse": value for name, value in ours.leftwards.state_dict().items()}
    theirs.load_state_dict(ours.rightwards.state_dict() | backwards)
    inputs, lengths = torch.randn(3, 5, 3), [5, 1, 3]
    outputs = ours(inputs, torch.arange(5) < torch.tensor(lengths).unsqueeze(1))
    for row, length in enumerate(lengths):
        torch.testing.assert_close(outputs[row, :length], theirs(inputs[row, :length])[0])


@given(st.integers(0, 300), st.integers(0, 300), st.integers(26, 80))
def test_shares_fit_the_window_and_lose_nothing(length1, length2, window):
    arg1, arg2 = list(range(length1)), list(range(length2))
    shares = list(equal_shares(arg1, arg2, window))
    assert all(len(a) + len(b) + 3 <= window for a, b in shares)
    assert [piece for a, _ in shares for piece in a] == arg1
    assert [piece for _, b in shares for piece in b] == arg2
    assert (len(shares) == 1) == (length1 + length2 + 3 <= window)


def test_a_pair_is_read_as_berts_own_tokenizer_lays_it_out(tiny_encoder):
    from transformers import AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(tiny_encoder), PairEncoder(tiny_encoder)
    expected = encoder.eval().transformer(**tokenizer("a b c", "d e", return_tensors="pt"))[0][0, 0]
    pieces = tokenizer.convert_tokens_to_ids(list("abcde"))
    ids = torch.tensor([[*pieces, 0, 0], [*pieces, *pieces[:2]]])
    ends = torch.tensor([[1, 3, 4, 5, 0], [1, 2, 3, 4, 7]])
    torch.testing.assert_close(encoder(ids, ends, [2, 1])[0], expected)


@pytest.mark.parametrize("place", [0, 59, 60, 99])
def test_every_piece_of_a_long_pair_is_read(tiny_encoder, place):
    encoder = PairEncoder(tiny_encoder, window=26).eval()
    ids, ends = torch.full((2, 100), 7), torch.arange(1, 101).expand(2, -1)
    ids[1, place] = 8
    plain, changed = encoder(ids, ends, [60, 60])
    assert not torch.equal(plain, changed)


@pytest.mark.parametrize(("kind", "mean_weight"), [("Implicit", 13 / 7), ("Explicit", 1)])
def test_only_the_edges_of_implicit_arguments_weigh_more(kind, mean_weight):
    text = "Ana left to eat so we left too"
    relation = Relation(kind, (Span(0, 8),), (Span(9, 15),), "Contingency.Purpose")
    edus = [(0, 8), (9, 15), (16, 30)]
    document = Document(text=text, sentences=[(0, 30)], edus=edus, relations=[relation])
    head = SegmentationHead(input_dim=2, argument_weight=4)
    for parameter in head.parameters():
        torch.nn.init.zeros_(parameter)
    # Each of the seven gaps costs log 3, and those before "to" and "so" count four times.
    loss = head.loss(torch.zeros(8, 2), Example(document, Words(text), is_gold=True))
    assert loss.item() == pytest.approx(mean_weight * math.log(3))


def test_glove_comes_from_the_variable_or_starts_at_random(tmp_path, monkeypatch, caplog):
    vocab = Vocabulary(tokens_to_add={"tokens": ["tin", "fell"]})
    file = tmp_path / "glove.txt"
    monkeypatch.setenv("GLOVE", str(file))
    with pytest.raises(InputError, match=r"glove\.txt: there is no such file"):
        GloveEmbedding(vocab, 2)
    file.write_text("zinc 5 6\ntin 1 2\n")
    assert GloveEmbedding(vocab, 2).weight[vocab.get_token_index("tin")].tolist() == [1, 2]
    monkeypatch.delenv("GLOVE")
    with caplog.at_level(logging.WARNING):
        GloveEmbedding(vocab, 2)
    assert "start at random" in caplog.text
