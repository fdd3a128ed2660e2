"""Which of a chain's pronouns agree with its name. One that does not is likely a wrong link."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from discourse_plugins.answers import english
from discourse_plugins.answers.phrases import head_of, is_capitalised, words_of

_PEOPLE = frozenset({"he", "she"})
_ANY = _PEOPLE | {"it", "they"}
_PERSON_ENDING = re.compile(r"(?:er|or|ar|ist|ant|ent|an|ee|ess|ive|ate|ary|al|ic|ect|eur|ain)$")


def agreeing_pronouns(name: str, mentions: Iterable[str]) -> frozenset[str]:
    """Find the pronouns that may stand for a name.

    Args:
        name: The chain's name.
        mentions: The texts of the chain's mentions, in order.

    Returns:
        Some of "he", "she", "it" and "they". Where the name leaves the gender open, the chain's
        commonest singular pronoun settles it.
    """
    possible = _by_form(name)
    subjects = (english.SUBJECT_FORMS.get(mention.lower()) for mention in mentions)
    used = Counter(each for each in subjects if each in possible and each != "they")
    if not used:
        return possible
    singular = str(used.most_common(1)[0][0])
    # A company is "it" and "they" by turns, but a person with a name keeps to one pronoun.
    is_named_person = singular in _PEOPLE and is_capitalised(name)
    return possible & ({singular} if is_named_person else {singular, "they"})


def is_plural(name: str) -> bool:
    """Whether a `name` takes a plural verb, as far as its form shows."""
    head = head_of(name).lower()
    return (
        not {"and", "&"}.isdisjoint(name.split())
        or head in english.PLURALS
        or head.isdigit()
        or re.search("[^sui]s$", head) is not None
    )


def _by_form(name: str) -> frozenset[str]:
    head, first = head_of(name), "".join(words_of(name)[:1]).lower()
    if is_capitalised(name):
        # "Lady Russell" is a woman, but "King Street" is no man.
        by_title = english.GENDERS.get(first) if first in english.TITLES else None
        return frozenset({by_title}) if by_title and "and" not in words_of(name) else _ANY
    if gender := english.GENDERS.get(head.lower()):
        return frozenset({gender, "they"} if is_plural(name) else {gender})
    if head in english.UNCERTAIN_NUMBER or not head.islower() or head.endswith("ics"):
        return _ANY
    if is_plural(name):
        # "Research and development" may be one thing.
        return frozenset({"they"} if is_plural(head) else {"they", "it"})
    if head in english.BEINGS or _PERSON_ENDING.search(head):
        return _ANY
    return frozenset({"it", "they"} if head in english.GROUPS else {"it"})
