import numpy as np
import pytest
import torch
from torch.testing import assert_close

from discourse_plugins.modules.gates import CorefGate, NodeGate
from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from tests.modules.encoding import tensors

# One wordpiece a word. At 32 pieces a window, each paragraph has a window to itself.
PARAGRAPHS = [" ".join(letters) for letters in ("abcde" * 5, "fghij" * 5, "klmno" * 5)]
TEXT = "\n\n".join(PARAGRAPHS)


@pytest.fixture
def gate(tiny_encoder):
    torch.manual_seed(0)
    return CorefGate(WindowedTransformerEmbedder(tiny_encoder, window=32)).eval()


@pytest.fixture
def gated(gate, tiny_encoder):
    def gated(*clusters, text=TEXT):
        clusters = [[np.array(cluster) for cluster in clusters]]
        return gate(**tensors(tiny_encoder, text), clusters=clusters)[0]

    return gated


def changed_paragraphs(one, other):
    return (one != other).view(3, -1).any(1).tolist()


def test_with_no_clusters_the_gate_is_the_plain_embedder(gate, gated, tiny_encoder):
    assert torch.equal(gated(), gate.embedder(**tensors(tiny_encoder, TEXT))[0])


def test_clusters_change_the_windows_that_they_are_in(gated):
    first_and_last = gated([(0, 1), (51, 53)])
    assert changed_paragraphs(first_and_last, gated()) == [True, False, True]
    assert changed_paragraphs(first_and_last, gated([(0, 1), (26, 28)])) == [True, True, True]


def test_a_mention_carries_its_words_into_another_window(gated):
    def reach(*clusters):
        return changed_paragraphs(gated(*clusters), gated(*clusters, text="z" + TEXT[1:]))

    assert reach() == [True, False, False]
    assert reach([(0, 1), (51, 53)]) == [True, False, True]


def test_the_input_embeddings_are_gated_as_the_paper_says(gate, gated, tiny_encoder):
    """Word 2 is in both clusters, and belongs to the one whose mention is innermost."""
    inputs = tensors(tiny_encoder, TEXT)
    plain = gate.embedder.embed(inputs.pop("piece_ids"))[0]
    expected = plain.clone()
    for members in ([1, 2, 3, 30], [2, 60]):
        words = plain[members]
        cluster = gate.attention(words).squeeze(1).softmax(0) @ words
        f = gate.gate.linear(torch.cat([cluster.expand_as(words), words], dim=1)).sigmoid()
        expected[members] = f * words + (1 - f) * cluster
    assert_close(
        gated([(1, 4), (30, 31)], [(2, 3), (60, 61)]),
        gate.embedder.encode(expected[None], **inputs)[0],
    )


def test_the_gate_and_its_attention_get_a_gradient(gate, gated):
    gated([(0, 1), (51, 53)])[:, 0].sum().backward()
    for part in (gate.gate.linear, gate.attention):
        assert part.weight.grad.abs().sum() > 0


def test_each_text_of_a_batch_is_gated_by_its_own_clusters(gate, gated, tiny_encoder):
    cases = [("Zebras quickly ran", [[(0, 1), (2, 3)]]), ("a b", []), (TEXT, [[(0, 1), (51, 53)]])]
    batch = gate(
        **tensors(tiny_encoder, *(text for text, _ in cases)),
        clusters=[list(map(np.array, clusters)) for _, clusters in cases],
    )
    for rows, (text, clusters) in zip(batch, cases, strict=True):
        alone = gated(*clusters, text=text)
        assert_close(rows[: len(alone)], alone)


def node_gate_case(mentions):
    """S2 is EDUs 1 and 2, S1 is 3, and Q1 is 4. A mention is an EDU and a cluster."""
    torch.manual_seed(0)
    gate, nodes, words = NodeGate(4, 4), torch.randn(1, 3, 4), torch.randn(len(mentions), 4)
    spans = torch.tensor([[[1, 3], [3, 4], [4, 5]]])
    return gate, nodes[0], words, gate(nodes, spans, words, *torch.tensor(mentions).T)[0]


@pytest.mark.parametrize(
    "mentions, moved",
    [
        ([(1, 0), (3, 0)], [True, True, False]),
        ([(3, 0), (4, 0)], [False, True, True]),
        ([(2, 0), (3, 0), (3, 1), (4, 1)], [True, True, True]),
        ([(1, 0), (2, 0)], [False, False, False]),
        ([(2, 0), (4, 0)], [False, False, False]),
        ([(0, 0), (3, 0), (5, 0)], [False, False, False]),
        ([(2, 0), (3, 1), (4, 2)], [False, False, False]),
    ],
    ids=["S2 S1", "S1 Q1", "both", "inside S2", "S2 Q1", "outside", "different clusters"],
)
def test_the_node_gate_acts_only_where_a_cluster_spans_two_neighbours(mentions, moved):
    _, nodes, _, gated = node_gate_case(mentions)
    assert (gated != nodes).any(1).tolist() == moved


def test_a_node_is_gated_by_the_shared_mentions_in_the_other_node():
    gate, nodes, words, gated = node_gate_case([(1, 0), (2, 0), (2, 1), (3, 0)])
    in_s2 = gate.attention(words[:2]).squeeze(1).softmax(0) @ words[:2]
    assert_close(gated[0], gate.gate(nodes[0], words[3]))
    assert_close(gated[1], gate.gate(nodes[1], in_s2))


def test_the_node_gate_has_finite_gradients_in_half_precision():
    gate, nodes, words, expected = node_gate_case([(1, 0), (3, 0)])
    # The second state shares no cluster, so all of its attention scores are masked.
    spans = torch.tensor([[[1, 3], [3, 4], [4, 5]], [[5, 6], [6, 7], [7, 8]]])
    mentions = torch.tensor([1, 3]), torch.tensor([0, 0])
    gated = gate.half()(nodes.half().expand(2, -1, -1), spans, words.half(), *mentions)
    gated.sum().backward()
    assert_close(gated[0].float(), expected, atol=1e-2, rtol=0)
    assert all(parameter.grad.isfinite().all() for parameter in gate.parameters())
