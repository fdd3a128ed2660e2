"""The people and things of one generated text."""

from __future__ import annotations

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from discourse_plugins.formats.corpora.generated import lexicon

_OTHER_GENDER = {"he": "she", "she": "he"}
_NOUNS = {
    **dict.fromkeys("TU", lexicon.THINGS),
    **dict.fromkeys("PQ", lexicon.PLACES),
    **dict.fromkeys("KL", lexicon.BUILDINGS),
    **dict.fromkeys("OM", lexicon.ORGANISATIONS),
    "Z": lexicon.ANIMALS,
}
_PLURALS = {"V": lexicon.PLURAL_THINGS, "G": lexicon.GROUPS}
_PEOPLE, _NAMESAKES = "ABCXYDE", "RSN"
# How often a scene takes a person from an earlier one, where one fits.
_RETURNING = 0.6


@dataclass(eq=False)
class Entity:
    """`pronoun` is "he", "she", "it" or "they". It is first called `opening`, and after that one
    of `later`. `noun` and `wider_noun` are for things."""

    number: int
    pronoun: str
    opening: str
    later: Sequence[str]
    noun: str = ""
    wider_noun: str = ""
    has_name: bool = False
    shows_gender: bool = True
    is_introduced: bool = False


class Cast:
    """Chooses entities so that no two share a word by accident."""

    def __init__(self, generator: random.Random) -> None:
        self._generator = generator
        self._numbers = count()
        self._people: list[Entity] = []
        self._used: set[str] = set()

    def fresh(self, choices: Collection[str]) -> str:
        """One of the `choices` that the text has not used yet, while there is one."""
        unused = [each for each in choices if each not in self._used]
        self._used.add(choice := self._generator.choice(unused or list(choices)))
        return choice

    def scene(self, slots: Collection[str], named: Collection[str]) -> dict[str, Entity]:
        """An entity for each of the `slots` of a pattern. Those in `named` have proper names."""
        gender = self._generator.choice(list(_OTHER_GENDER))
        genders = dict.fromkeys("ABC", gender) | dict.fromkeys("XY", _OTHER_GENDER[gender])
        needs_gender = any(slot in slots for slot in "XY")
        entities: dict[str, Entity] = {}
        for slot in sorted(slots, key=lambda slot: (slot not in _NAMESAKES, slot)):
            if slot in _NAMESAKES:
                entities["A"], entities[slot] = self._namesakes(slot, gender)
            elif slot in _PEOPLE and slot not in entities:
                own = genders.get(slot) or self._generator.choice(list(_OTHER_GENDER))
                entities[slot] = self._person(own, slot in named, needs_gender, entities)
            elif slot in _PLURALS:
                noun = self.fresh(_PLURALS[slot])
                opening = f"{self._generator.choice(['the', 'the', 'some', 'two'])} {noun}"
                entities[slot] = Entity(next(self._numbers), "they", opening, [f"the {noun}"], noun)
            elif slot in _NOUNS:
                entities[slot] = self._thing(_NOUNS[slot])
        return entities

    def _thing(self, nouns: Mapping[str, Sequence[str]]) -> Entity:
        noun = self.fresh(nouns[wider := self.fresh(nouns)])
        opening = f"{self._generator.choice(['a', 'a', 'the'])} {noun}"
        return Entity(next(self._numbers), "it", opening, [f"the {noun}"], noun, wider)

    def _person(
        self, gender: str, needs_name: bool, needs_gender: bool, taken: Mapping[str, Entity]
    ) -> Entity:
        def fits(person: Entity) -> bool:
            is_known = person.has_name >= needs_name and person.shows_gender >= needs_gender
            return person.pronoun == gender and is_known and person not in taken.values()

        earlier = [each for each in self._people if each.is_introduced and fits(each)]
        if earlier and self._generator.random() < _RETURNING:
            return self._generator.choice(earlier)
        while not fits(person := self._new_person(gender)):
            pass
        self._people.append(person)
        return person

    def _new_person(self, gender: str) -> Entity:
        number, choose = next(self._numbers), self._generator.choice
        style = choose(["first"] * 9 + ["full"] * 3 + ["role"] * 4 + ["title", "rank", "noun"])
        if style == "role":
            role = self.fresh(lexicon.ROLES)
            opening = f"{choose(['the', 'the', 'the', 'a'])} {role}"
            return Entity(number, gender, opening, [f"the {role}"], shows_gender=False)
        if style == "noun":
            alike = {nouns[0]: nouns for nouns in lexicon.GENDERED_NOUNS[gender]}
            noun = choose(alike[self.fresh(alike)])
            return Entity(number, gender, f"{choose(['the', 'a'])} {noun}", [f"the {noun}"])
        first, last = self.fresh(lexicon.FIRST_NAMES[gender]), self.fresh(lexicon.SURNAMES)
        titled = f"{choose(lexicon.RANKS if style == 'rank' else lexicon.TITLES[gender])} {last}"
        opening, later = {
            "first": (first, [first]),
            "full": (f"{first} {last}", [choose([first, last, last, titled, f"{first} {last}"])]),
            "title": (titled, [titled]),
            "rank": (titled, [titled, last]),
        }[style]
        return Entity(number, gender, opening, later, has_name=True, shows_gender=style != "rank")

    def _namesakes(self, slot: str, gender: str) -> list[Entity]:
        """Two people who share a first name, in the slot N, or else a surname."""
        first, last = self.fresh(lexicon.FIRST_NAMES[gender]), self.fresh(lexicon.SURNAMES)
        other = _OTHER_GENDER[gender] if slot == "S" else gender
        if slot == "N":
            names = [(first, last), (first, self.fresh(lexicon.SURNAMES))]
        elif slot == "S" and self._generator.random() < 0.5:
            names = [(self.fresh(lexicon.TITLES[each]), last) for each in (gender, other)]
        else:
            names = [(first, last), (self.fresh(lexicon.FIRST_NAMES[other]), last)]
        people = []
        for own, name in zip((gender, other), names, strict=True):
            full, short = " ".join(name), name[slot == "N"]
            later = [full] if short in lexicon.TITLES[own] else [full, short]
            people.append(Entity(next(self._numbers), own, full, later, has_name=True))
        return people
