"""Coreference: from span scores to mentions, and from antecedent scores to clusters."""

from __future__ import annotations

import hashlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from discourse_plugins.decoding.blocks import unread_words
from discourse_plugins.decoding.chains import Chains, Mention
from discourse_plugins.decoding.decoder import Decoder, register_decoder
from discourse_plugins.decoding.mention_edges import MentionEdges
from discourse_plugins.decoding.passages import Passage, TrainedLayer
from discourse_plugins.decoding.speakers import other_persons, speaker_mentions
from discourse_plugins.inputs.block_roles import word_speakers
from discourse_plugins.inputs.words import NEW_PARAGRAPH, Words
from discourse_plugins.structures.block import Block
from discourse_plugins.structures.document import Document

FINGERPRINT_BITS = 128
# A span scored lower than this is practically never linked, so it is not worth ranking.
MENTION_FLOOR = -6.0
# Memory grows with the square of the words that are ranked at once, so a passage that ends in a
# very long sentence is ranked in parts.
MOST_WORDS_AT_ONCE = 4000
_LONGEST_NAME = 4
_CAPITALISED_BY_PLACE = frozenset(
    {"i", "me", "my", "we", "our", "you", "your", "this", "that", "these", "those", "the"}
)


class WordTraits:
    """What the resolver knows of words beside their vectors.

    `blocks` are the text's blocks, or None for a resolver that was trained without speakers.
    `quotations` says whether it was trained to know which quotation each word is in.
    """

    def __init__(
        self, words: Words, blocks: Sequence[Block] | None = None, quotations: bool = False
    ) -> None:
        self._quotations = quotation_numbers(words) if quotations else None
        self._speakers = None if blocks is None else word_speakers(words, blocks)
        self._form_ids = words.form_ids
        digests = b"".join(_digest(form.lower()) for form in words.forms)
        self._digests = np.frombuffer(digests, np.uint8).reshape(-1, FINGERPRINT_BITS // 8)
        self._sentences = np.cumsum(words.after_full_stop)
        self._paragraphs = words.paragraph_numbers

    def fingerprints(self, start: int, end: int) -> np.ndarray:
        """Vectors of signs that agree for equal words and are near orthogonal for others.

        Their dot products give the string-match features as matrix products.
        """
        bits = np.unpackbits(self._digests[self._form_ids[start:end]], axis=1)
        return 2 * bits.astype(np.float32) - 1

    def places(self, start: int, end: int) -> np.ndarray:
        """The numbers of each word, its sentence (by punctuation), paragraph, speaker and
        quotation."""
        columns = [np.arange(start, end), self._sentences[start:end], self._paragraphs[start:end]]
        if self._speakers is not None:
            columns.append(self._speakers[start:end])
        if self._quotations is not None:
            columns.append(self._quotations[start:end])
        return np.stack(columns, axis=1, dtype=np.int64)

    def possible_spans(self, start: int, end: int, max_width: int) -> np.ndarray:
        """For each first word and width less one: does the span stay in its paragraph?"""
        paragraphs = np.append(self._paragraphs[start:end], np.full(max_width - 1, -1))
        lasts = np.lib.stride_tricks.sliding_window_view(paragraphs, max_width)
        return lasts == lasts[:, :1]


def quotation_numbers(words: Words) -> np.ndarray:
    """The number of the quotation that each word is in, or 0. None outlasts its paragraph."""
    is_mark = np.array([form == '"' for form in words.forms], bool)[words.form_ids]
    marks = np.cumsum(is_mark)
    earlier = np.maximum.accumulate(np.where(words.gaps == NEW_PARAGRAPH, marks - is_mark, 0))
    return np.where((marks - earlier) % 2, marks, 0)


@lru_cache(maxsize=100_000)
def _digest(form: str) -> bytes:
    encoded = form.encode(errors="replace")
    return hashlib.blake2b(encoded, digest_size=FINGERPRINT_BITS // 8).digest()


def best_spans(scores: np.ndarray, spans_per_word: float, floor: float) -> np.ndarray:
    """Ranges of words in text order, from scores by first word and width."""
    flat = scores.ravel()
    kept = np.flatnonzero(flat > floor)
    limit = int(spans_per_word * len(scores)) + 4  # a very short text is mostly mentions
    if len(kept) > limit:
        kept = np.sort(kept[np.argpartition(-flat[kept], limit)[:limit]])
    first, extra_words = np.divmod(kept, scores.shape[1])
    return np.stack([first, first + extra_words + 1], axis=1)


@register_decoder
class ClusterDecoder(Decoder):
    """Puts each mention into the best chain among those of a bounded number of earlier mentions.

    Where the text has turns, a speaker's name and "I" make one entity, which is no other speaker's.
    """

    type = "antecedent_ranking"
    provides = ("clusters",)

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        super().__init__(trained, words, document)
        knows_speakers = trained.settings.get("speakers")
        self._traits = WordTraits(
            words,
            document.blocks if knows_speakers else None,
            trained.settings.get("quotations", False),
        )
        self._edges = MentionEdges(words, trained.settings.get("paired_marks", False))
        self._memory: list[np.ndarray] = []
        self._spans: list[np.ndarray] = []
        self._chains = Chains(trained.settings.get("whole_chains", False))
        groups = enumerate(trained.settings.get("pronoun_groups", ()), start=1)
        self._groups = {pronoun.lower(): number for number, group in groups for pronoun in group}
        self._is_unread = unread_words(words, document)
        self._speakers = speaker_mentions(words, document)
        self._speaker_spans = list(self._speakers)
        self._said_by = other_persons(words, document)

    def read(self, passage: Passage) -> None:
        start = passage.start
        for vectors in np.array_split(
            passage.vectors, 1 + len(passage.vectors) // MOST_WORDS_AT_ONCE
        ):
            self._read_words(start, vectors)
            start += len(vectors)

    def _read_words(self, start: int, vectors: np.ndarray) -> None:
        networks, settings = self.trained.networks, self.trained.settings
        end = start + len(vectors)
        scores = networks["spans"](vectors)[0]
        is_possible = self._traits.possible_spans(start, end, scores.shape[1])
        is_possible &= self._edges.allowed(start, end, scores.shape[1])
        scores = np.where(is_possible & ~self._is_unread[start:end, None], scores, -np.inf)
        spans = best_spans(scores, settings["spans_per_word"], MENTION_FLOOR)
        spans = self._with_speakers(spans, start, scores)
        if not len(spans):
            return
        mentions = [
            *networks["mentions"](
                vectors,
                self._traits.fingerprints(start, end),
                self._traits.places(start, end),
                spans,
            ),
            scores[spans[:, 0], spans[:, 1] - spans[:, 0] - 1],
        ]
        if self._memory:
            mentions = [np.concatenate(pair) for pair in zip(self._memory, mentions, strict=True)]
        remembered = len(mentions[0]) - len(spans)
        anaphors = np.arange(remembered, len(mentions[0]), dtype=np.int64)
        candidates, link_scores = networks["antecedents"](*mentions, anaphors)
        candidates = candidates + len(self._chains.entities) - remembered
        self._link(candidates, link_scores - settings.get("link_threshold", 0), spans + start)
        self._memory = [array[-settings["max_distance"] :] for array in mentions]
        self._spans.append(spans + start)

    def _with_speakers(self, spans: np.ndarray, start: int, scores: np.ndarray) -> np.ndarray:
        """The `spans`, which count from word `start`, and the speakers' mentions among them."""
        known, end = self._speaker_spans, start + len(scores)
        added = [
            (first - start, after - start)
            for first, after in known[bisect_left(known, (start,)) : bisect_left(known, (end,))]
            if after - first <= scores.shape[1]
            and scores[first - start, after - first - 1] > -np.inf
        ]
        return np.unique(np.concatenate([spans, added]), axis=0) if added else spans

    def _link(self, candidates: np.ndarray, scores: np.ndarray, spans: np.ndarray) -> None:
        order = np.argsort(-scores, axis=1, kind="stable")
        candidates, scores = (
            np.take_along_axis(each, order, axis=1).tolist() for each in (candidates, scores)
        )
        for span, numbers, row in zip(spans.tolist(), candidates, scores, strict=True):
            # Most spans have no antecedent, and need no look at their candidates.
            ranked = zip(numbers, row, strict=True) if row[0] > 0 else ()
            self._chains.add(self._mention(*span), ranked)

    def _mention(self, first: int, end: int) -> Mention:
        forms = [self.words.forms[each] for each in self.words.form_ids[first:end].tolist()]
        pronoun = forms[0].lower() if len(forms) == 1 else ""
        group = self._groups.get(pronoun, 0)
        return Mention(
            group,
            frozenset() if group else _name(forms),
            self._speakers.get((first, end)),
            self._said_by.get(first) if pronoun else None,
        )

    def finish(self, analysed: Document) -> dict[str, Any]:
        members = defaultdict(list)
        for number, entity in enumerate(self._chains.entities):
            members[entity].append(number)
        chains = [chain for chain in members.values() if len(chain) > 1]
        mentions = self.words.offsets(np.concatenate(self._spans)) if self._spans else []
        confidences = self._chains.confidences
        return {
            "clusters": [[mentions[each] for each in chain] for chain in chains],
            "cluster_confidences": [[confidences[each] for each in chain] for chain in chains],
        }


def _name(forms: list[str]) -> frozenset[str]:
    """The words of a mention that has nothing but a few capitalised ones. Otherwise none."""
    if forms[-2:] == ["'", "s"]:
        forms = forms[:-2]
    words = [form for form in forms if form not in (".", "-", "'")]
    if len(words) > _LONGEST_NAME or not all(word[0].isupper() for word in words):
        return frozenset()
    return frozenset(word.lower() for word in words) - _CAPITALISED_BY_PLACE
