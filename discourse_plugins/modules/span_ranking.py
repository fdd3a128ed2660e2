"""The resolver's networks: which spans are mentions, and which mention each one refers back to."""

import torch
from torch import Tensor, nn

from discourse_plugins.decoding.clusters import FINGERPRINT_BITS
from discourse_plugins.inputs.block_roles import NO_SPEAKER
from discourse_plugins.modules.mention_syntax import (
    MENTION_SYNTAX_DIM,
    PAIR_SYNTAX_DIM,
    MentionSyntax,
    pair_syntax,
)

# Twice this is still finite in half precision, whose lowest number is -65,504.
IMPOSSIBLE = -1e4
_DISTANCE_BUCKETS = 12
_MATCH_FEATURES = 5
# Unrelated words' fingerprints agree this much by chance, at three standard deviations.
_CHANCE_AGREEMENT = 3 / FINGERPRINT_BITS**0.5


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    return nn.functional.embedding(indices, table)


def _bucket(distances: Tensor) -> Tensor:
    """Exact up to 3, then by powers of two."""
    distances = distances.clamp(min=0).float()
    return (
        torch.minimum(distances, (distances + 0.5).log2().clamp(min=0) + 2)
        .long()
        .clamp(max=_DISTANCE_BUCKETS - 1)
    )


class SpanScorer(nn.Module):
    """Scores every span from its two ends, so that no tensor holds a full vector a span."""

    def __init__(self, input_dim: int, hidden_size: int, max_width: int, dropout: float) -> None:
        super().__init__()
        self.ends = nn.Sequential(
            nn.Linear(input_dim, 4 * hidden_size),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(4 * hidden_size, 2 * hidden_size),
        )
        self.widths = nn.Parameter(torch.zeros(max_width, hidden_size))
        self.output = nn.Linear(hidden_size, 2)
        nn.init.constant_(self.output.bias, -4.0)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """By first word and width: is the span in a cluster, and does it refer at all?"""
        firsts, lasts = self.ends(words).chunk(2, dim=1)
        widths = torch.arange(len(self.widths), device=words.device)
        last_words = torch.arange(words.size(0), device=words.device).unsqueeze(1) + widths
        lasts = nn.functional.pad(lasts, (0, 0, 0, len(self.widths)))
        # shape: (words, max width, 2)
        scores = self.output(
            torch.relu(firsts.unsqueeze(1) + _rows(lasts, last_words) + self.widths)
        )
        return scores[..., 0], scores[..., 1]


class MentionEncoder(nn.Module):
    """A mention is its first word, its last, a soft head word and its width.

    With `syntax`, its role and governor follow as further columns of its vector.
    """

    def __init__(
        self, input_dim: int, mention_dim: int, max_width: int, dropout: float, syntax: bool = False
    ) -> None:
        super().__init__()
        self.attention = nn.Linear(input_dim, 1)
        self.place_bias = nn.Parameter(torch.zeros(max_width))
        self.projection = nn.Linear(3 * input_dim, mention_dim)
        self.widths = nn.Parameter(torch.zeros(max_width, mention_dim))
        self.output = nn.Sequential(nn.GELU("tanh"), nn.LayerNorm(mention_dim), nn.Dropout(dropout))
        self.syntax = MentionSyntax(input_dim) if syntax else None

    def forward(
        self, words: Tensor, fingerprints: Tensor, places: Tensor, spans: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Each mention's vector; fingerprints of all its words, its head and its last word; and
        its first word's `places`, followed by the number of its last word."""
        first, last = spans[:, 0], spans[:, 1] - 1
        # shape: (mentions, max width)
        band = first.unsqueeze(1) + torch.arange(len(self.widths), device=words.device)
        inside = band <= last.unsqueeze(1)
        band = torch.minimum(band, last.unsqueeze(1))
        scores = _rows(self.attention(words), band).squeeze(-1) + self.place_bias
        attention = scores.masked_fill(~inside, IMPOSSIBLE).softmax(-1).unsqueeze(1)
        head = (attention @ _rows(words, band)).squeeze(1)
        joined = torch.cat([_rows(words, first), _rows(words, last), head], dim=1)
        vectors = self.output(self.projection(joined) + _rows(self.widths, last - first))
        if self.syntax is not None:
            vectors = torch.cat([vectors, self.syntax(words, band, inside)], dim=1)
        # shape: (mentions, 3, bits)
        pooled = torch.cat([inside.unsqueeze(1).to(words.dtype), attention], dim=1) @ _rows(
            fingerprints, band
        )
        spellings = torch.cat([pooled, _rows(fingerprints, last).unsqueeze(1)], dim=1)
        where = torch.cat(
            [places.index_select(0, first), places.index_select(0, last)[:, :1]], dim=1
        )
        return vectors, nn.functional.normalize(spellings, dim=-1), where


class AntecedentScorer(nn.Module):
    """Coarse to fine: a bilinear score picks each anaphor's candidates, and an MLP ranks them."""

    def __init__(
        self,
        mention_dim: int,
        hidden_size: int,
        candidates: int,
        decoding_candidates: int,
        max_distance: int,
        dropout: float,
        speakers: bool = False,
        quotations: bool = False,
        syntax: bool = False,
    ) -> None:
        super().__init__()
        self._candidates = candidates
        self._decoding_candidates = decoding_candidates
        self._max_distance = max_distance
        self.bilinear = nn.Linear(mention_dim, mention_dim)
        self.coarse_distances = nn.Parameter(-0.2 * torch.arange(_DISTANCE_BUCKETS).unsqueeze(1))
        self.coarse_matches = nn.Parameter(torch.ones(3))
        self.anaphor = nn.Linear(mention_dim, hidden_size)
        self.antecedent = nn.Linear(mention_dim, hidden_size, bias=False)
        self.product = nn.Linear(mention_dim, hidden_size, bias=False)
        self.matches = nn.Linear(_MATCH_FEATURES, hidden_size, bias=False)
        self.distances = nn.Parameter(0.1 * torch.randn(3 * _DISTANCE_BUCKETS, hidden_size))
        self.output = nn.Sequential(nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden_size, 1))
        # One row for a pair of mentions by the same speaker, and one for a pair by two speakers.
        self.speakers = nn.Parameter(torch.zeros(2, hidden_size)) if speakers else None
        # A row for a pair in one quotation, in two, and with only the anaphor or the other in one.
        self.quotations = nn.Parameter(torch.zeros(4, hidden_size)) if quotations else None
        self.syntax = nn.Linear(PAIR_SYNTAX_DIM, hidden_size, bias=False) if syntax else None

    def forward(
        self,
        vectors: Tensor,
        spellings: Tensor,
        where: Tensor,
        scores: Tensor,
        anaphors: Tensor,
        candidates: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """For the mentions numbered in `anaphors`, candidate antecedents and their scores.

        `candidates` are scored in place of those that the coarse score would pick.
        """
        if self.syntax is not None:
            vectors, syntax = vectors.split([self.bilinear.in_features, MENTION_SYNTAX_DIM], dim=1)
        own = _rows(vectors, anaphors)
        # shape: (anaphors, mentions)
        distances = anaphors.unsqueeze(1) - torch.arange(vectors.size(0), device=vectors.device)
        # shape: (3, anaphors, mentions)
        agreement = spellings.index_select(0, anaphors).transpose(0, 1) @ spellings.permute(1, 2, 0)
        matches = torch.relu(agreement - _CHANCE_AGREEMENT)
        # Among spans that are surely mentions, a higher score says nothing of who they are.
        mention_scores = nn.functional.logsigmoid(scores)
        coarse = (
            self.bilinear(own) @ vectors.T / vectors.size(1) ** 0.5
            + mention_scores.index_select(0, anaphors).unsqueeze(1)
            + mention_scores
            + _rows(self._distance_scores(), distances.clamp(0, self._max_distance + 1)).squeeze(-1)
            + (matches * (3 * self.coarse_matches).view(3, 1, 1)).sum(0)
        )
        if candidates is None:
            count = self._candidates if self.training else self._decoding_candidates
            # Padding lets a text with few mentions take the same path as any other.
            padded = nn.functional.pad(coarse, (0, count), value=2 * IMPOSSIBLE)
            # shape: (anaphors, candidates)
            coarse, best = padded.topk(count, dim=1)
            candidates = torch.minimum(best, anaphors.unsqueeze(1))
        else:
            coarse = coarse.gather(1, candidates)

        matches = matches.gather(2, candidates.expand(3, -1, -1)).permute(1, 2, 0)
        own_where, other_where = where.index_select(0, anaphors).unsqueeze(1), where[candidates]
        is_same_string = matches[..., :1] > 0.999 - _CHANCE_AGREEMENT
        overlaps = other_where[..., -1:] >= own_where[..., :1]
        features = torch.cat(
            [matches, is_same_string.to(own.dtype), overlaps.to(own.dtype)], dim=-1
        )
        # In mentions, sentences and paragraphs.
        apart = torch.cat(
            [
                (anaphors.unsqueeze(1) - candidates).unsqueeze(-1),
                (own_where - other_where)[..., 1:3],
            ],
            dim=-1,
        )
        buckets = _bucket(apart) + _DISTANCE_BUCKETS * torch.arange(3, device=own.device)
        is_bucket = buckets.unsqueeze(-1) == torch.arange(len(self.distances), device=own.device)
        # shape: (anaphors, candidates, hidden)
        hidden = (
            self.anaphor(own).unsqueeze(1)
            + _rows(self.antecedent(vectors), candidates)
            + self.product(own.unsqueeze(1) * _rows(vectors, candidates))
            + 2 * self.matches(features)
            + is_bucket.to(own.dtype).sum(2) @ self.distances
        )
        if self.speakers is not None:
            own_speaker, other_speaker = own_where[..., 3:4], other_where[..., 3:4]
            is_known = (own_speaker != NO_SPEAKER) & (other_speaker != NO_SPEAKER)
            is_same = own_speaker == other_speaker
            pairs = torch.cat([is_known & is_same, is_known & ~is_same], dim=-1)
            hidden = hidden + 4 * pairs.to(own.dtype) @ self.speakers
        if self.quotations is not None:
            own_number, other_number = own_where[..., -2:-1], other_where[..., -2:-1]
            is_in, other_is_in = own_number > 0, other_number > 0
            is_same = own_number == other_number
            cases = [is_in & is_same, is_in & other_is_in & ~is_same]
            cases += [is_in & ~other_is_in, ~is_in & other_is_in]
            hidden = hidden + 4 * torch.cat(cases, dim=-1).to(own.dtype) @ self.quotations
        if self.syntax is not None:
            words_apart = own_where[..., :1] - other_where[..., :1]
            own_syntax = _rows(syntax, anaphors).unsqueeze(1)
            roles = pair_syntax(own_syntax, _rows(syntax, candidates), words_apart)
            hidden = hidden + 4 * self.syntax(roles)
        return candidates, coarse + self.output(hidden).squeeze(-1)

    def _distance_scores(self) -> Tensor:
        """A row for each distance from none to just too far. Those two are IMPOSSIBLE."""
        distances = torch.arange(self._max_distance + 2, device=self.distances.device)
        out_of_reach = (distances < 1) | (distances > self._max_distance)
        scores = _rows(self.coarse_distances, _bucket(distances))
        return scores.masked_fill(out_of_reach.unsqueeze(1), IMPOSSIBLE)
