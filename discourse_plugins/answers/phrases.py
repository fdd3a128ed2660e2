"""The core of a noun phrase: what is left without its appositives and relative clauses.

No syntactic parser runs beside the model, so the core is found by punctuation and function words.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from discourse_plugins.answers.english import (
    COORDINATORS,
    DETERMINERS,
    FUNCTION_WORDS,
    NAME_PARTICLES,
    PREPOSITIONS,
    RELATIVE_WORDS,
    SUBJECT_PRONOUNS,
    TOKEN,
)

# A longer core loses its last prepositional phrases.
MAX_WORDS = 8

_BREAKS = {"(", "[", ":", ";", "—", "–", "-", "--", "…"}
_QUOTATION_MARKS = {'"', "“", "”", "‘", "’", "'"}
# A remark in brackets, or a speaker's hesitation.
_ASIDE = re.compile(r" (?:\([^()]*\)|\[[^][]*\])|,? u[hm]\b,?")
_OPTIONAL_PREFIX = re.compile(r"\((\w+)\)(?=\w)")
_POSSESSIVE_ENDING = re.compile(r"\s*['’]s$|(?<=s)['’]$")


def cores(phrase: str) -> list[str]:
    """The core of a noun `phrase`, and then the proper name in apposition to it, if it has one.

    "the mayor, Ana Silva, who spoke first" gives "the mayor" and "Ana Silva".
    """
    phrase = _ASIDE.sub("", _OPTIONAL_PREFIX.sub(r"\1", phrase))
    tokens = list(TOKEN.finditer(phrase))
    end = _core_length([token[0] for token in tokens])
    found = [_joined(phrase, tokens[:end])]
    head, rest = [token[0] for token in tokens[:end]], tokens[end + 1 :]
    # In "a house in Paris, France" the name belongs to another noun than the head.
    if rest and tokens[end][0] == "," and head[-1].islower() and PREPOSITIONS.isdisjoint(head):
        appositive = _joined(phrase, rest[: _core_length([token[0] for token in rest])])
        if is_capitalised(appositive):
            found.append(appositive)
    return [core for core in found if core]


def words_of(phrase: str) -> list[str]:
    """The words of a `phrase`, without its punctuation."""
    return [token for token in TOKEN.findall(phrase) if token[0].isalnum()]


def without_tail(phrase: str) -> str:
    """A noun `phrase` up to its head: "the house" of "the house by the sea"."""
    words = phrase.split()
    for at in range(1, len(words)):
        word, before = words[at], words[at - 1]
        is_participle = word in ("called", "named") or (
            word.endswith("ed") and not PREPOSITIONS.isdisjoint(words[at + 1 : at + 2])
        )
        is_after_a_noun = before.lower() not in FUNCTION_WORDS or (word == "of" and before != "the")
        if is_after_a_noun and (word in PREPOSITIONS or is_participle):
            return " ".join(words[:at])
    return phrase


def head_of(phrase: str) -> str:
    """The noun that a `phrase` is built on."""
    return "".join(words_of(without_tail(phrase))[-1:])


def is_capitalised(phrase: str) -> bool:
    """Whether a `phrase` is written as a proper name, such as "the House of Lords"."""
    words = [word for word in words_of(phrase) if word.lower() not in NAME_PARTICLES]
    return any(word[0].isupper() for word in words) and not any(map(str.islower, words))


def _core_length(tokens: Sequence[str]) -> int:
    end = next((at for at in range(1, len(tokens)) if _ends_core(tokens, at)), len(tokens))
    if end > MAX_WORDS and not is_capitalised(" ".join(tokens[:end])):
        starts = [at for at in range(2, MAX_WORDS + 1) if tokens[at] in PREPOSITIONS]
        end = max(starts, default=end)
    # This drops the "in" of "the house in which".
    while end > 1 and tokens[end - 1] in PREPOSITIONS | COORDINATORS:
        end -= 1
    return end


def _ends_core(tokens: Sequence[str], at: int) -> bool:
    token, before = tokens[at], tokens[at - 1].lower()
    if token == ",":
        return not _comma_is_inside(tokens, at)
    if token in _BREAKS or list(tokens[at : at + 2]) == ["such", "as"]:
        return True
    if before in PREPOSITIONS | COORDINATORS | DETERMINERS - {"those"}:
        return token in RELATIVE_WORDS - {"that"}
    # A subject opens a relative clause that has no "that": "the man I met", but not "Elizabeth I".
    is_subject = token in SUBJECT_PRONOUNS or (token == "I" and at + 1 < len(tokens))
    return token in RELATIVE_WORDS or is_subject


def _comma_is_inside(tokens: Sequence[str], at: int) -> bool:
    """Whether this comma parts the items of a list, two adjectives, or a day and its year."""
    before, after = tokens[at - 1], tokens[at + 1 :]
    if not after or after[0] in RELATIVE_WORDS:
        return False
    if (before.isdigit() and after[0].isdigit()) or after[0] in COORDINATORS:
        return True
    if after[0].endswith(("ing", "ed")) and not PREPOSITIONS.isdisjoint(after[1:2]):
        return False
    joint = next((index for index, word in enumerate(after[:-1]) if word in COORDINATORS), None)
    if joint is not None and (RELATIVE_WORDS | PREPOSITIONS - {"of"}).isdisjoint(after[:joint]):
        first, second, last = map(_opening, (tokens[0], after[0], after[joint + 1]))
        if second == last and (first == second or (second == "lower" and before.islower())):
            return True
    following = after[:2]
    return (
        at <= 3
        and len(following) == 2
        and before.islower()
        and all(
            word == "," or (word.islower() and word not in FUNCTION_WORDS) for word in following
        )
    )


def _opening(word: str) -> str:
    """The items of a list tend to open alike, and an appositive opens unlike its head."""
    return "determiner" if word.lower() in DETERMINERS else "lower" if word.islower() else "name"


def _joined(phrase: str, tokens: Sequence[re.Match[str]]) -> str:
    """The text of these tokens, without a possessive ending or stray marks at its edges."""
    if not tokens:
        return ""
    text = _POSSESSIVE_ENDING.sub("", phrase[tokens[0].start() : tokens[-1].end()])
    if sum(map(text.count, '"“”')) % 2:
        text = re.sub('["“”]', "", text)
    if text[:1] in _QUOTATION_MARKS and text[-1:] in _QUOTATION_MARKS:
        text = text[1:-1]
    return text.strip(" ,;:")
