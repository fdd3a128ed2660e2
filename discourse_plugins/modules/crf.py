"""A linear-chain CRF over the BIO tags of two arguments."""

import numpy as np
import torch
from torch import Tensor, nn

from discourse_plugins.decoding.bio import EDGE, legal_transitions, viterbi

_IMPOSSIBLE = -1e4  # with minus infinity, gradients would be NaN


class BioCrf(nn.Module):
    """Illegal tag sequences have no probability, in training as in decoding.

    Emissions have the shape (batch, words, tags), and every sentence has at least one word.
    """

    legal: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(EDGE + 1, EDGE + 1))
        self.register_buffer("legal", torch.from_numpy(legal_transitions()), persistent=False)

    def forward(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """Each sentence's negative log-likelihood."""
        # shape: (batch, words + 2)
        path = nn.functional.pad(tags.masked_fill(~mask, EDGE), (1, 1), value=EDGE)
        is_step = nn.functional.pad(mask, (1, 0), value=True)
        steps = self.transitions[path[:, :-1], path[:, 1:]] * is_step
        emitted = emissions.gather(2, tags.unsqueeze(2)).squeeze(2) * mask
        return self.log_partition(emissions, mask) - steps.sum(1) - emitted.sum(1)

    def log_partition(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The log of the summed scores of all legal tag sequences, for each sentence.

        Neighbouring words' transition matrices are multiplied in pairs, so a sentence of n words
        takes log n sequential steps, where the forward algorithm takes n.
        """
        transitions = self.transitions.masked_fill(~self.legal, _IMPOSSIBLE)
        stay = _IMPOSSIBLE * (1 - torch.eye(EDGE, device=emissions.device))
        # shape: (batch, words, previous tag, tag)
        steps = transitions[:EDGE, :EDGE] + emissions[:, 1:, None]
        first = (transitions[EDGE, :EDGE] + emissions[:, :1, None]).expand(-1, -1, EDGE, -1)
        steps = torch.where(mask[..., None, None], torch.cat([first, steps], dim=1), stay)
        while (count := steps.shape[1]) > 1:
            left, right = steps[:, 0 : count - 1 : 2], steps[:, 1::2]
            joined = (left.unsqueeze(4) + right.unsqueeze(2)).logsumexp(3)
            steps = torch.cat([joined, steps[:, count - count % 2 :]], dim=1)
        return (steps[:, 0, 0] + transitions[:EDGE, EDGE]).logsumexp(1)

    @torch.no_grad()
    def decode(self, emissions: Tensor, mask: Tensor) -> list[tuple[list[int], float]]:
        """Each sentence's best tags, and their probability."""
        transitions = self.transitions.cpu().numpy()
        totals, lengths = self.log_partition(emissions, mask).tolist(), mask.sum(1).tolist()
        decoded = []
        for scores, length, total in zip(emissions.cpu().numpy(), lengths, totals, strict=True):
            tags, score = viterbi(scores[:length].astype(np.float64), transitions)
            decoded.append((tags, float(np.exp(min(0, score - total)))))
        return decoded
