"""Every PDTB relation: explicit and implicit, inside sentences and between them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from discourse_plugins.decoding.argument_roles import best_roles
from discourse_plugins.decoding.clause_relations import ARG1, ARG2
from discourse_plugins.decoding.connectives import Connective, find_connectives
from discourse_plugins.decoding.decoder import Decoder, register_decoder
from discourse_plugins.decoding.passages import Passage, TrainedLayer, softmax
from discourse_plugins.decoding.relation_candidates import (
    EXPLICIT,
    Candidates,
    is_in_edus,
)
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation, is_explicit, level2
from discourse_plugins.structures.span import Offsets, Span

_SEPARATORS = frozenset(",;:")


def best_sense(logits: np.ndarray, senses: Sequence[str]) -> tuple[str, str | None, float]:
    """The likeliest Level-2 sense, the likeliest Level-3 one under it, and the first's probability.

    `senses` are at the finest level that the corpus gave, so a Level-2 sense is the sum of several.
    """
    probabilities = softmax(logits)
    coarse, groups, finer = _sense_hierarchy(tuple(senses))
    totals = np.bincount(groups, probabilities)
    best = totals.argmax()
    fine = max(finer[best], key=probabilities.__getitem__, default=None)
    return coarse[best], None if fine is None else senses[fine], float(totals[best])


@lru_cache(maxsize=8)
def _sense_hierarchy(senses: tuple[str, ...]) -> tuple[list[str], np.ndarray, list[list[int]]]:
    """The Level-2 senses, each sense's number among them, and the Level-3 senses under each."""
    coarse = list(dict.fromkeys(map(level2, senses)))
    finer = [[i for i, each in enumerate(senses) if each.startswith(f"{one}.")] for one in coarse]
    return coarse, np.array([coarse.index(level2(sense)) for sense in senses]), finer


@register_decoder
class AllRelationsDecoder(Decoder):
    """Gives each connective a relation, and keeps the implicit candidates that are likely enough.

    A relation's confidence is the probability that it exists, with these arguments and this sense.
    """

    type = "relation_candidates"
    provides = ("relations",)
    requires = ("sentences", "edus")

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        super().__init__(trained, words, document)
        self._relations: list[Relation] = []
        self._earlier: Passage | None = None

    @classmethod
    def labels(cls, settings: Mapping[str, Any]) -> dict[str, list[str]]:
        senses = settings["senses"]
        return {
            "types": list(settings["types"]),
            "senses": list(dict.fromkeys(map(level2, senses))),
            "fine_senses": [sense for sense in senses if sense != level2(sense)],
        }

    def read(self, passage: Passage) -> None:
        if not len(passage.edus):
            return
        # An Arg1 may lie in the passage before, so the end of that one is read again.
        extended = passage.after(self._earlier) if self._earlier else passage
        self._earlier = extended.last(self.trained.settings["reach"])
        self._relations += self._found(extended, first_word=passage.start - extended.start)

    def finish(self, analysed: Document) -> dict[str, list[Relation]]:
        # Two kinds of candidate may find the same arguments, and then the explicit one stands.
        explicit = {(one.arg1, one.arg2) for one in self._relations if one.connective}
        kept = (r for r in self._relations if r.connective or (r.arg1, r.arg2) not in explicit)
        return {"relations": sorted(kept, key=lambda one: min((*one.connective, *one.arg2)))}

    def _connectives(self, passage: Passage) -> dict[Connective, float]:
        if "connectives" not in self.trained.networks:
            return {}
        (logits,) = self.trained.networks["connectives"](passage.vectors)
        word_edus = np.searchsorted(passage.edus[:, 0], np.arange(len(logits)), "right") - 1
        found = find_connectives(logits, passage.edu_sentences[word_edus])
        return {
            pieces: probability
            for pieces, probability in found.items()
            if is_in_edus(pieces[0][0], passage.edus)
        }

    def _found(self, passage: Passage, first_word: int) -> Iterator[Relation]:
        """The relations whose anchors lie from `first_word` on."""
        settings, connectives = self.trained.settings, self._connectives(passage)
        candidates = Candidates(
            self.words,
            passage.start,
            passage.edus,
            passage.edu_sentences,
            list(connectives),
            settings["reach"],
        )
        if not len(candidates):
            return
        presence, role_logits, sense_logits, type_logits = self.trained.networks["candidates"](
            passage.vectors, *candidates.inputs
        )
        likelihoods = softmax(presence)[:, 1]
        likelihoods[candidates.kinds == EXPLICIT] = list(connectives.values())
        likelihoods[candidates.cues[:, 0] < first_word] = 0
        thresholds = np.array([0.0, *settings["thresholds"]])[candidates.kinds]
        explicit_types = np.array([is_explicit(name) for name in settings["types"]])
        rows = np.flatnonzero(likelihoods > thresholds)
        best = best_roles(role_logits[rows], candidates.legal_roles[rows])
        for row, roles, of_roles in zip(rows.tolist(), *best, strict=True):
            sense, fine_sense, of_sense = best_sense(sense_logits[row], settings["senses"])
            confidence = min(float(likelihoods[row] * of_roles * of_sense), 1.0)
            has_connective = candidates.kinds[row] == EXPLICIT
            types = np.flatnonzero(explicit_types == has_connective)
            if confidence <= thresholds[row] or not len(types):
                continue
            arg1, arg2 = (
                self._argument(candidates, row, roles == role, passage.start)
                for role in (ARG1, ARG2)
            )
            pieces = candidates.connectives[row] if has_connective else ()
            yield Relation(
                type=settings["types"][types[type_logits[row, types].argmax()]],
                arg1=arg1,
                arg2=arg2,
                connective=self._spans(pieces, passage.start),
                sense=sense,
                fine_sense=fine_sense,
                confidence=confidence,
            )

    def _argument(
        self, candidates: Candidates, row: int, is_member: np.ndarray, start: int
    ) -> tuple[Span, ...]:
        pieces: list[Offsets] = []
        for first, end in candidates.argument_ranges(row, candidates.neighbours[row, is_member]):
            if pieces and not candidates.is_wordlike[pieces[-1][1] : first].any():
                pieces[-1] = pieces[-1][0], end  # punctuation alone makes no gap
            elif candidates.is_wordlike[first:end].any():
                # The comma of "However, …" belongs to neither the connective nor the argument.
                while self.words.forms[self.words.form_ids[start + first]] in _SEPARATORS:
                    first += 1
                pieces.append((first, end))
        return self._spans(pieces, start)

    def _spans(self, ranges: Sequence[Offsets], start: int) -> tuple[Span, ...]:
        # `Words.offsets` builds arrays, which is slow for the one or two ranges of an argument.
        starts, ends = self.words.starts[start:], self.words.ends[start:]
        return tuple(Span(int(starts[first]), int(ends[end - 1])) for first, end in ranges)
