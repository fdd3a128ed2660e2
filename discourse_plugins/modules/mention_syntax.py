"""Each mention's grammatical role and governor, and what they say of a pair of mentions."""

import numpy as np
import torch
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.modules.heads.head import IGNORED, cross_entropy

OTHER, SUBJECT, OBJECT, OBLIQUE, POSSESSOR = ROLES = range(5)
_ROLES_BY_RELATION = {
    "nsubj": SUBJECT,
    "obj": OBJECT,
    "iobj": OBJECT,
    "obl": OBLIQUE,
    "nmod": OBLIQUE,
    "nmod:poss": POSSESSOR,
}
# A governor is at most this many words away. The distance 0 stands for none, or a farther one.
_REACH = 10
# Governors are told apart by their word's number modulo this, so only near mentions are compared.
_PLACES = 48
_NEAR = _PLACES // 2
MENTION_SYNTAX_DIM = len(ROLES) + 2 * _PLACES
PAIR_SYNTAX_DIM = 3 * len(ROLES) ** 2


class MentionSyntax(nn.Module):
    """A small dependency parser. Its choices stay probabilities, so its doubts reach the scorer."""

    def __init__(self, input_dim: int, hidden_size: int = 64) -> None:
        super().__init__()
        self.roles = nn.Linear(input_dim, len(ROLES))
        self.distances = nn.Linear(input_dim, 2 * _REACH + 1)
        self.dependent = nn.Linear(input_dim, hidden_size)
        self.governor = nn.Linear(input_dim, hidden_size)

    def loss(self, words: Tensor, targets: tuple[np.ndarray, np.ndarray]) -> Tensor:
        """The loss on what `syntax_targets` gave."""
        roles, distances = targets
        arcs = self._arc_scores(words, _neighbours(words))
        return cross_entropy(self.roles(words), roles) + cross_entropy(arcs, distances)

    def forward(self, words: Tensor, band: Tensor, inside: Tensor) -> Tensor:
        """Each mention's role, its governor's place, and the place of that word's own governor.

        `band` has each mention's words, and `inside` says which of those are not padding.
        """
        neighbours = _neighbours(words)
        steps = torch.arange(-_REACH, _REACH + 1, device=words.device)
        # shape: (words, distances)
        arcs = self._arc_scores(words, neighbours).softmax(-1)
        links = (arcs * (steps != 0).to(words.dtype)).unsqueeze(1)
        places = torch.arange(_PLACES, device=words.device)
        numbers = torch.arange(words.size(0), device=words.device)
        own_places = (numbers.unsqueeze(1) % _PLACES == places).to(words.dtype)
        # shape: (words, places)
        governors = (links @ _rows(own_places, neighbours)).squeeze(1)
        grandparents = (links @ _rows(governors, neighbours)).squeeze(1)
        by_word = torch.cat([self.roles(words).softmax(-1), governors, grandparents], dim=1)

        # A mention's head is the word whose governor lies outside it.
        # shape: (mentions, max width, distances)
        targets = band.unsqueeze(-1) + steps
        leaves = (targets < band[:, :1, None]) | (targets > band[:, -1:, None]) | (steps == 0)
        heads = (_rows(arcs, band) * leaves.to(words.dtype)).sum(-1) * inside.to(words.dtype)
        heads = heads / (heads.sum(1, keepdim=True) + 1e-6)
        return (heads.unsqueeze(1) @ _rows(by_word, band)).squeeze(1)

    def _arc_scores(self, words: Tensor, neighbours: Tensor) -> Tensor:
        governors = _rows(self.governor(words), neighbours)
        affinities = (governors @ self.dependent(words).unsqueeze(-1)).squeeze(-1)
        return self.distances(words) + affinities / self.governor.out_features**0.5


def pair_syntax(own: Tensor, others: Tensor, words_apart: Tensor) -> Tensor:
    """The two mentions' roles: by themselves, where they have one governor, as in "Ana saw her",
    and where the anaphor's governor depends on the other's, as in "Ana came and saw her".

    # Parameters

    own : `Tensor`
        What `MentionSyntax` gave for the anaphors. shape: (anaphors, 1, dim)
    others : `Tensor`
        The same for their candidates. shape: (anaphors, candidates, dim)
    words_apart : `Tensor`
        shape: (anaphors, candidates, 1)
    """
    sizes = [len(ROLES), _PLACES, _PLACES]
    own_role, governor, grandparent = own.split(sizes, dim=-1)
    other_role, other_governor, _ = others.split(sizes, dim=-1)
    roles = (own_role.unsqueeze(-1) * other_role.unsqueeze(-2)).flatten(-2)
    near_governor = other_governor * (words_apart < _NEAR).to(own.dtype)
    shared = [(each * near_governor).sum(-1, keepdim=True) for each in (governor, grandparent)]
    return torch.cat([roles, *(roles * each for each in shared)], dim=-1)


def syntax_targets(example: Example) -> tuple[np.ndarray, np.ndarray] | None:
    """Each word's role and the distance to its governor, or None if the corpus has no such tags.

    A corpus's token is the first of our words that it touches.
    """
    document = example.document
    if not {"deprel", "head"} <= document.word_tags.keys():
        return None
    firsts = example.words.covering(document.words)[:, 0].tolist()
    roles, distances = np.full((2, len(example.words)), IGNORED)
    tags = zip(firsts, document.word_tags["deprel"], document.word_tags["head"], strict=True)
    for token, (word, relation, head) in reversed(list(enumerate(tags))):
        general = _ROLES_BY_RELATION.get(relation.partition(":")[0], OTHER)
        roles[word] = _ROLES_BY_RELATION.get(relation, general)
        governor = token + (int(head) if head[:1] in ("+", "-") and head[1:].isdecimal() else 0)
        distance = firsts[governor] - word if 0 <= governor < len(firsts) else 0
        distances[word] = _REACH + (distance if abs(distance) <= _REACH else 0)
    return roles, distances


def _neighbours(words: Tensor) -> Tensor:
    """The numbers of the words within reach of each. The text's edges are repeated."""
    numbers = torch.arange(words.size(0), device=words.device)
    steps = torch.arange(-_REACH, _REACH + 1, device=words.device)
    return torch.minimum((numbers.unsqueeze(1) + steps).clamp(min=0), numbers[-1:])


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    return nn.functional.embedding(indices, table)
