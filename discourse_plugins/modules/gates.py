"""The paper's two ways of letting coreference into a parser."""

from collections.abc import Sequence

import numpy as np
import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn

from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder

# Each pair is the node that is gated and the node whose mentions gate it. The nodes are the top two
# of the parser's stack, S2 (0) and S1 (1), and the first in its queue, Q1 (2).
_PAIRS = ((0, 1), (1, 0), (1, 2), (2, 1))


class Gate(nn.Module):
    """Mixes a vector w with its context c as f·w + (1−f)·c, where f = σ(W[c; w]) elementwise."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.linear = nn.Linear(2 * dim, dim)

    def forward(self, own: Tensor, context: Tensor) -> Tensor:
        kept = torch.sigmoid(self.linear(torch.cat([context, own], dim=-1)))
        return kept * own + (1 - kept) * context


@TokenEmbedder.register("coref_gate")
class CorefGate(TokenEmbedder):
    """Mixes each cluster's vector into the input embeddings of its mentions, then encodes.

    A cluster's vector is an attention-weighted mean of input embeddings over all its mentions,
    in whichever windows they lie. A word inside nested mentions is gated by the innermost.

    # Parameters

    embedder : `WindowedTransformerEmbedder`
        The encoder whose input is gated.
    """

    def __init__(self, embedder: TokenEmbedder) -> None:
        super().__init__()
        self.embedder: WindowedTransformerEmbedder = embedder
        self.attention = nn.Linear(self.embedder.get_input_dim(), 1, bias=False)
        self.gate = Gate(self.embedder.get_input_dim())

    def get_output_dim(self) -> int:
        return self.embedder.get_output_dim()

    def forward(
        self,
        piece_ids: Tensor,
        piece_starts: Tensor,
        piece_ends: Tensor,
        shapes: Tensor,
        priorities: Tensor,
        mask: Tensor,
        clusters: Sequence[Sequence[np.ndarray]],
    ) -> Tensor:
        """`clusters` has, for each text, each cluster's mentions as ranges of words."""
        pieces = self.embedder.embed(piece_ids)
        if any(len(text_clusters) for text_clusters in clusters):
            starts, ends = torch.stack([piece_starts, piece_ends]).cpu().numpy()
            members = _members(clusters, starts, ends, pieces.size(1))
            pieces = self._gated(pieces.flatten(0, 1), members).view_as(pieces)
        return self.embedder.encode(pieces, piece_starts, piece_ends, shapes, priorities, mask)

    def _gated(self, pieces: Tensor, members: np.ndarray) -> Tensor:
        innermost = members[np.unique(members[:, 0], return_index=True)[1]]
        places, clusters = torch.from_numpy(np.unique(members, axis=0)).to(pieces.device).T
        count = int(members[:, 1].max()) + 1
        embeddings = pieces[places]
        scores = self.attention(embeddings).squeeze(-1)
        highest = scores.new_zeros(count).scatter_reduce(
            0, clusters, scores.detach(), "amax", include_self=False
        )
        weights = (scores - highest[clusters]).exp()
        weights = weights / weights.new_zeros(count).index_add(0, clusters, weights)[clusters]
        # shape: (clusters, dim)
        vectors = pieces.new_zeros(count, pieces.size(1)).index_add(
            0, clusters, weights.unsqueeze(-1) * embeddings
        )
        places, clusters = torch.from_numpy(innermost).to(pieces.device).T
        return pieces.index_copy(0, places, self.gate(pieces[places], vectors[clusters]))


def _members(
    clusters: Sequence[Sequence[np.ndarray]], starts: np.ndarray, ends: np.ndarray, piece_count: int
) -> np.ndarray:
    """A row (piece, cluster) for each piece of each mention in the batch, shortest first."""
    ranges = [
        text * piece_count + np.stack([starts[text, words[:, 0]], ends[text, words[:, 1] - 1]], 1)
        for text, own in enumerate(clusters)
        for words in own
    ]
    mentions = sorted(
        (end - start, start, cluster)
        for cluster, pieces in enumerate(ranges)
        for start, end in pieces.tolist()
    )
    return np.array(
        [(start + i, cluster) for size, start, cluster in mentions for i in range(size)]
    )


class NodeGate(nn.Module):
    """MultiTask's gate: where a cluster has mentions in both S2 and S1, or both S1 and Q1, each
    of the two is gated with the attention-weighted sum of those mentions' words in the other."""

    def __init__(self, word_dim: int, node_dim: int) -> None:
        super().__init__()
        self.attention = nn.Linear(word_dim, 1, bias=False)
        self.projection = nn.Identity() if word_dim == node_dim else nn.Linear(word_dim, node_dim)
        self.gate = Gate(node_dim)

    def forward(
        self, nodes: Tensor, spans: Tensor, words: Tensor, word_edus: Tensor, word_clusters: Tensor
    ) -> Tensor:
        """The gated vectors of each state's three nodes.

        `nodes` has the shape (states, 3, dim), and `spans` has their ranges of EDUs. `words` has
        a vector for each word of a mention, and the last two arguments its EDU and its cluster.
        """
        # shape: (states, 3, mention words)
        inside = (spans[..., :1] <= word_edus) & (word_edus < spans[..., 1:])
        clusters = word_clusters.expand_as(inside)
        counts = torch.zeros_like(clusters).scatter_add(2, clusters, inside.long())
        cluster_is_inside = counts.gather(2, clusters) > 0
        # shape: (pairs, states, mention words)
        is_shared = torch.stack([inside[:, of] & cluster_is_inside[:, to] for to, of in _PAIRS])
        # Decoding asks for one state at a time, which needs few of a long text's words.
        needed = is_shared.flatten(0, 1).any(0).nonzero().squeeze(1)
        words = words.index_select(0, needed)
        scores = self.attention(words).squeeze(-1)
        # The masked score must be finite even in half precision, or a softmax over no words is NaN.
        lowest = torch.finfo(scores.dtype).min
        gated = list(nodes.unbind(1))
        for (target, _), shared in zip(_PAIRS, is_shared.index_select(2, needed), strict=True):
            context = self.projection(torch.where(shared, scores, lowest).softmax(-1) @ words)
            mixed = self.gate(gated[target], context)
            gated[target] = torch.where(shared.any(-1, keepdim=True), mixed, gated[target])
        return torch.stack(gated, dim=1)
