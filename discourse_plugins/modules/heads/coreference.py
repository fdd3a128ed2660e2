"""The coreference resolver's head."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.clusters import ClusterDecoder, WordTraits, best_spans
from discourse_plugins.inputs.words import Words
from discourse_plugins.metrics.layers import CoreferenceMetric
from discourse_plugins.modules.heads.head import DocumentHead, new_tensor
from discourse_plugins.modules.imitation import Choices
from discourse_plugins.modules.mention_syntax import syntax_targets
from discourse_plugins.modules.span_ranking import (
    IMPOSSIBLE,
    AntecedentScorer,
    MentionEncoder,
    SpanScorer,
)
from discourse_plugins.structures.block import Block
from discourse_plugins.structures.layers.coreference import MARKED_MENTIONS
from discourse_plugins.structures.span import Offsets

_ANAPHORS_A_BLOCK = 1024
_ENDING = re.compile(r"['’]s\b")


@dataclass(frozen=True)
class GoldSpans:
    """Arrays by first word and width. Entities are numbered from 1.

    `is_judged` has the spans whose links the corpus knows, which is all unless it has a scope.
    """

    traits: WordTraits
    possible: np.ndarray
    entities: np.ndarray
    refers: np.ndarray
    is_judged: np.ndarray


@DocumentHead.register("coreference")
class CoreferenceHead(DocumentHead):
    """Coarse-to-fine span ranking, with string-match and distance features.

    From a document with a `cluster_scope` it learns only the links of the marked mentions.

    # Parameters

    max_width : `int`, optional (default = `30`)
        The most words in a mention. Each punctuation mark is a word.
    spans_per_word : `float`, optional (default = `0.3`)
        How many of the best spans are ranked.
    candidates : `int`, optional (default = `32`)
        How many antecedents of each span the fine scorer sees in training.
    decoding_candidates : `int`, optional (default = `8`)
        How many it sees in prediction.
    max_distance : `int`, optional (default = `512`)
        How many ranked spans back an antecedent may be. It keeps memory linear in the text.
    span_hidden_size : `int`, optional (default = `96`)
    hidden_size : `int`, optional (default = `256`)
    dropout : `float`, optional (default = `0.2`)
    mention_weight : `float`, optional (default = `1.0`)
        The weight of a loss on which spans are in clusters.
    singleton_weight : `float`, optional (default = `0.0`)
        The weight of a loss on a corpus's `mentions`, singletons included.
    pronoun_groups : `list[list[str]]`, optional
        Words of different groups, such as "he" and "she", are never put in one cluster.
    speakers : `bool`, optional (default = `False`)
        Tell the scorer whether two mentions have the same speaker, where the text has turns.
    quotations : `bool`, optional (default = `False`)
        Tell the scorer whether two mentions are in quotation marks, and in the same ones.
    syntax_weight : `float`, optional (default = `0.0`)
        Above zero, the scorer is told two mentions' grammatical roles and whether they share a
        governor. This is the weight of the loss that learns those from a corpus's `word_tags`.
    pair_weight : `float`, optional (default = `0.0`)
        The weight of a loss on each candidate by itself. Ranking needs only one right antecedent
        to score well, and this makes a negative score mean another entity.
    whole_chains : `bool`, optional (default = `False`)
        In prediction, weigh a mention against all of a chain's members, names and speakers, and
        not only against its best antecedent. It needs a `pair_weight`.
    possessive_endings : `bool`, optional (default = `False`)
        In a document with a `cluster_scope`, a mention takes in the "'s" after it. OntoNotes and
        OntoGUM mark mentions in that way, and LitBank and GAP do not.
    link_threshold : `float`, optional (default = `0.0`)
        In prediction, the score that an antecedent must pass. A lower one gives more links, and
        suits a model whose scores a `pair_weight` has pushed down.
    paired_marks : `bool`, optional (default = `False`)
        In prediction, no mention has half a pair of brackets or quotation marks.
    """

    decoder_class = ClusterDecoder

    def __init__(
        self,
        input_dim: int,
        max_width: int = 30,
        spans_per_word: float = 0.3,
        candidates: int = 32,
        decoding_candidates: int = 8,
        max_distance: int = 512,
        span_hidden_size: int = 96,
        hidden_size: int = 256,
        dropout: float = 0.2,
        mention_weight: float = 1.0,
        singleton_weight: float = 0.0,
        pronoun_groups: list[list[str]] | None = None,
        speakers: bool = False,
        quotations: bool = False,
        syntax_weight: float = 0.0,
        pair_weight: float = 0.0,
        whole_chains: bool = False,
        possessive_endings: bool = False,
        link_threshold: float = 0.0,
        paired_marks: bool = False,
    ) -> None:
        super().__init__()
        if whole_chains and pair_weight <= 0:
            raise ConfigurationError("whole_chains needs a pair_weight above 0")
        syntax = syntax_weight > 0
        self.spans = SpanScorer(input_dim, span_hidden_size, max_width, dropout)
        self.mentions = MentionEncoder(input_dim, hidden_size, max_width, dropout, syntax)
        self.antecedents = AntecedentScorer(
            hidden_size,
            hidden_size,
            candidates,
            decoding_candidates,
            max_distance,
            dropout,
            speakers,
            quotations,
            syntax,
        )
        self._max_width = max_width
        self._spans_per_word = spans_per_word
        self._max_distance = max_distance
        self._mention_weight = mention_weight
        self._singleton_weight = singleton_weight
        self._pronoun_groups = pronoun_groups or []
        self._speakers = speakers
        self._quotations = quotations
        self._syntax_weight = syntax_weight
        self._pair_weight = pair_weight
        self._whole_chains = whole_chains
        self._possessive_endings = possessive_endings
        self._link_threshold = link_threshold
        self._paired_marks = paired_marks
        self.metric = CoreferenceMetric()

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        losses = [self._cluster_loss(vectors, example)] if example.document.has("clusters") else []
        if self.mentions.syntax is not None:
            if self.mentions.syntax not in example.cache:
                example.cache[self.mentions.syntax] = syntax_targets(example)
            if targets := example.cache[self.mentions.syntax]:
                losses.append(self._syntax_weight * self.mentions.syntax.loss(vectors, targets))
        return sum(losses[1:], losses[0]) if losses else None

    def _cluster_loss(self, vectors: Tensor, example: Example) -> Tensor:
        gold = self.cached(example, self._gold_spans)
        scores, referring_scores = self.spans(vectors)
        only_marked = example.document.cluster_scope == MARKED_MENTIONS
        # A marked mention that is linked to no other marked one may be linked to an unmarked one.
        is_known = gold.is_judged & (gold.entities > 0) if only_marked else gold.is_judged
        loss = self._mention_weight * _summed_loss(scores, gold.entities > 0, is_known)
        if self._singleton_weight and example.document.has("mentions"):
            loss = loss + self._singleton_weight * _summed_loss(
                referring_scores, gold.refers, gold.is_judged
            )

        ranked = np.where(gold.possible, scores.detach().cpu().numpy(), -np.inf)
        if only_marked:
            ranked[gold.is_judged] = np.inf
        spans = best_spans(ranked, self._spans_per_word, floor=-np.inf)
        mentions = self._mentions(vectors, scores, gold, spans)
        cells = self._cells(spans)
        entities = new_tensor(vectors, gold.entities.ravel()[cells])
        is_judged = new_tensor(vectors, gold.is_judged.ravel()[cells])
        is_candidate = is_judged if only_marked else torch.ones_like(is_judged)
        candidates, links = self._links(mentions)
        losses = self._ranking_losses(candidates, links, entities, is_candidate)
        loss = (loss + losses[is_judged].sum()) / len(spans)
        if lesson := example.lessons.get(self):

            def ask(head: Self, own: Tensor) -> Choices:
                by_span = head.spans(own)
                _, by_link = head._links(head._mentions(own, by_span[0], gold, spans), candidates)
                return self._choices(by_span, by_link, gold)

            loss = loss + lesson.loss(self._choices((scores, referring_scores), links, gold), ask)
        return loss

    def _cells(self, spans: np.ndarray) -> np.ndarray:
        """Each span's place in a flattened array by first word and width."""
        return spans[:, 0] * self._max_width + spans[:, 1] - spans[:, 0] - 1

    def _mentions(
        self, vectors: Tensor, scores: Tensor, gold: GoldSpans, spans: np.ndarray
    ) -> tuple[Tensor, ...]:
        """What the antecedent scorer needs to know of each span."""
        fingerprints = new_tensor(vectors, gold.traits.fingerprints(0, len(vectors)))
        places = new_tensor(vectors, gold.traits.places(0, len(vectors)))
        return (
            *self.mentions(vectors, fingerprints, places, new_tensor(vectors, spans)),
            scores.flatten().index_select(0, new_tensor(vectors, self._cells(spans))),
        )

    def _links(
        self, mentions: Sequence[Tensor], candidates: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Each span's candidate antecedents and their scores. Blocks keep the memory linear."""
        numbers = torch.arange(len(mentions[0]), device=mentions[0].device)
        blocks = []
        for start in range(0, len(numbers), _ANAPHORS_A_BLOCK):
            first, end = max(0, start - self._max_distance), start + _ANAPHORS_A_BLOCK
            given = None if candidates is None else candidates[start:end] - first
            in_reach = (array[first:end] for array in mentions)
            chosen, scores = self.antecedents(*in_reach, numbers[start:end] - first, given)
            blocks.append((chosen + first, scores))
        return torch.cat([block[0] for block in blocks]), torch.cat([block[1] for block in blocks])

    def _choices(self, by_span: Sequence[Tensor], links: Tensor, gold: GoldSpans) -> Choices:
        """Each span's two scores, each ranked span's antecedents, and each pair by itself."""
        possible = new_tensor(links, gold.possible)
        clustered, referring = (_against_zero(each[possible].unsqueeze(1)) for each in by_span)
        spans_per_ranked = len(clustered) / len(links)
        return [
            (self._mention_weight * spans_per_ranked, clustered),
            (self._singleton_weight * spans_per_ranked, referring),
            (1, _against_zero(links)),
            (self._pair_weight * links.size(1), _against_zero(links.unsqueeze(2))),
        ]

    def _ranking_losses(
        self, candidates: Tensor, scores: Tensor, entities: Tensor, is_candidate: Tensor
    ) -> Tensor:
        """For each span, the negative log-probability of all its right antecedents, or of having
        none where none is right, and the loss on its pairs."""
        scores = scores.masked_fill(~is_candidate[candidates], IMPOSSIBLE)
        own = entities.unsqueeze(1)
        is_right = (entities[candidates] == own) & (own > 0) & (scores > IMPOSSIBLE / 2)
        pairs = nn.functional.softplus(torch.where(is_right, -scores, scores)).sum(1)
        is_right = torch.cat([~is_right.any(1, keepdim=True), is_right], dim=1)
        scores = _against_zero(scores)
        ranking = scores.logsumexp(1) - scores.masked_fill(~is_right, -torch.inf).logsumexp(1)
        return ranking + self._pair_weight * pairs

    def networks(self) -> dict[str, nn.Module]:
        return {"spans": self.spans, "mentions": self.mentions, "antecedents": self.antecedents}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        traits, count = self._traits(Words("word " * len(words)), ()), len(words)
        arrays = (
            traits.fingerprints(0, count),
            traits.places(0, count),
            [[0, 2], [3, 4], [5, 9], [6, 7]],
        )
        inputs = (words, *(new_tensor(words, array) for array in arrays))
        return {
            "spans": (words,),
            "mentions": inputs,
            "antecedents": (*self.mentions(*inputs), words[:4, 0], new_tensor(words, [2, 3])),
        }

    def settings(self) -> dict[str, Any]:
        return {
            "spans_per_word": self._spans_per_word,
            "max_distance": self._max_distance,
            "pronoun_groups": self._pronoun_groups,
            "speakers": self._speakers,
            "quotations": self._quotations,
            "whole_chains": self._whole_chains,
            "link_threshold": self._link_threshold,
            "paired_marks": self._paired_marks,
        }

    def _traits(self, words: Words, blocks: Sequence[Block]) -> WordTraits:
        return WordTraits(words, blocks if self._speakers else None, self._quotations)

    def _gold_spans(self, example: Example) -> GoldSpans:
        words, traits = example.words, self._traits(example.words, example.document.blocks)
        possible = traits.possible_spans(0, len(words), self._max_width)

        def cells(mentions: Sequence[Offsets]) -> tuple[np.ndarray, np.ndarray]:
            first, end = words.covering(mentions).T
            if self._possessive_endings and example.document.cluster_scope:
                text = example.document.text
                end = end + 2 * np.array([_is_owner(text, each) for each in mentions], int)
            fits = end - first <= self._max_width
            return first[fits], (end - first - 1)[fits]

        entities, refers = np.zeros(possible.shape, np.int32), np.zeros_like(possible)
        for number, cluster in enumerate(example.document.clusters, 1):
            entities[cells(cluster)] = number
        refers[cells(example.document.mentions)] = True
        is_marked = refers | (entities > 0)
        is_judged = possible & is_marked if example.document.cluster_scope else possible
        return GoldSpans(traits, possible, entities, refers, is_judged)


def _against_zero(scores: Tensor) -> Tensor:
    """Logits with a first column of zeros, which stands for "no" or "none of these"."""
    return nn.functional.pad(scores, (1, 0))


def _is_owner(text: str, mention: Offsets) -> bool:
    """Whether "'s" follows a mention. After a pronoun it is a verb."""
    start, end = mention
    return bool(_ENDING.match(text, end)) and text[start:end].lower() not in ("he", "she", "it")


def _summed_loss(scores: Tensor, is_true: np.ndarray, is_counted: np.ndarray) -> Tensor:
    targets, weights = (new_tensor(scores, array).float() for array in (is_true, is_counted))
    return nn.functional.binary_cross_entropy_with_logits(scores, targets, weights, reduction="sum")
