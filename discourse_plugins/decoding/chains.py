"""Which chain each mention joins, given the scores of its candidate antecedents."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

Name = frozenset[str]
# A chain's score is the log of its members' summed odds, less this share of its worst one's
# negative score.
DOUBT = 0.5


class Mention(NamedTuple):
    """What the rules know of a mention.

    `group` is the number of its group if it is a pronoun, and `name` has its words if it looks like
    a name. `speaker` is whom a turn makes it refer to, and `said_by` is the speaker of a "you",
    "he" or "she".
    """

    group: int = 0
    name: Name = frozenset()
    speaker: str | None = None
    said_by: str | None = None


@dataclass
class _Chain:
    group: int = 0
    speaker: str | None = None
    names: set[Name] = field(default_factory=set)
    other_than: set[str] = field(default_factory=set)


class Chains:
    """Puts mentions into chains, one after another.

    A chain never has pronouns of two groups, or two speakers. With `whole_chains`, a mention is
    weighed against every member that is among its candidates, and not only against the best. A
    name must then also fit the chain's names, and "you" or "he" is never its own speaker.

    For each mention so far, `entities` has the number of its chain's first mention, and
    `confidences` the probability that its antecedent is in that chain, or None for the first.
    """

    def __init__(self, whole_chains: bool) -> None:
        self.entities: list[int] = []
        self.confidences: list[float | None] = []
        self._whole_chains = whole_chains
        self._chains: dict[int, _Chain] = {}
        self._names: list[Name] = []
        self._speaker_entities: dict[str, int] = {}

    def add(self, mention: Mention, candidates: Iterable[tuple[int, float]]) -> None:
        """Add a `mention`. `candidates` has earlier mentions' numbers and scores, the best first.

        Having no antecedent scores zero.
        """
        number = len(self.entities)
        scores: dict[int, dict[int, float]] = {}
        for candidate, score in candidates:
            if candidate < number:
                scores.setdefault(self.entities[candidate], {}).setdefault(candidate, score)
        if mention.speaker in self._speaker_entities:
            entity = self._speaker_entities[mention.speaker]
            self.confidences.append(1.0)
        else:
            entity = next(self._choices(mention, scores), number)
            self.confidences.append(None if entity == number else _probability(entity, scores))
        self.entities.append(entity)
        self._names.append(mention.name)
        if any(mention):
            self._note(mention, entity)

    def _choices(self, mention: Mention, scores: dict[int, dict[int, float]]) -> Iterator[int]:
        """The chains that the mention may join, the best first."""
        totals = {entity: self._score(members.values()) for entity, members in scores.items()}
        for entity in sorted(totals, key=totals.__getitem__, reverse=True):
            if totals[entity] > 0 and self._fits(mention, entity, scores[entity]):
                yield entity

    def _score(self, scores: Iterable[float]) -> float:
        best, *others = scores
        if not (others and self._whole_chains):
            return best
        support = math.log1p(sum(math.exp(score - best) for score in others))
        return best + support + DOUBT * min(0, *others)

    def _fits(self, mention: Mention, entity: int, scores: dict[int, float]) -> bool:
        chain = self._chains.get(entity)
        if chain is None:
            return True
        if mention.group and chain.group not in (0, mention.group):
            return False
        if mention.speaker and chain.speaker:
            return False
        if not self._whole_chains:
            return True
        if mention.speaker in chain.other_than:
            return False
        if mention.said_by and mention.said_by == chain.speaker:
            return False
        if not (mention.name and chain.names):
            return True
        # Two names can be one person's, but only their own link can say so, and no pronoun between.
        is_linked = any(score > 0 and self._names[member] for member, score in scores.items())
        # A transcript calls each speaker by one name, so there another name is another person.
        is_linked = is_linked and not (mention.speaker or chain.speaker)
        return is_linked or any(mention.name <= each or each < mention.name for each in chain.names)

    def _note(self, mention: Mention, entity: int) -> None:
        chain = self._chains.setdefault(entity, _Chain())
        chain.group = mention.group or chain.group
        if mention.speaker:
            chain.speaker = mention.speaker
            self._speaker_entities[mention.speaker] = entity
        if mention.name:
            chain.names.add(mention.name)
        if mention.said_by:
            chain.other_than.add(mention.said_by)


def _probability(entity: int, scores: dict[int, dict[int, float]]) -> float:
    top = max(score for members in scores.values() for score in members.values())
    weights = {
        each: sum(math.exp(score - top) for score in members.values())
        for each, members in scores.items()
    }
    return weights[entity] / (math.exp(-top) + sum(weights.values()))
