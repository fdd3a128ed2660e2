"""The form that a name must take to stand in place of an English pronoun."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence

from discourse_plugins.answers import english
from discourse_plugins.answers.phrases import head_of, is_capitalised, without_tail
from discourse_plugins.answers.shown import tokens_after, words_around
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Span

_PARTICIPLE = re.compile(r"[a-z]+[^e]ed|seen|[a-z]+[dkstvz]en")
_INDEFINITE = re.compile(
    r"(?:an?(?! (?:lot|few|couple|little (?:bit|of)|bit|number|bunch)\b)"
    r"|some|(?:so |too )?many|several|a few"
    r"|(?:a (?:lot|couple|number|bunch)|lots|plenty) of|a couple)"
    r" (?!(?:of|the|these|those|my|our|your|his|her|its|their)\b)"
)
# Before another noun, as in "U.S. policy", these go without the article that they need alone.
_NEEDS_ARTICLE = re.compile(r"U\.?[SKN]\.?|U\.?S\.?A\.?|E\.?U\.?|United (?:States|Kingdom|Nations)")
# This makes one term of "code of conduct".
_BARE_OF = re.compile(rf" of (?!(?:{'|'.join(sorted(english.DETERMINERS))})\b)[a-z]")
_NEED_THEIR_TAILS = english.UNCERTAIN_NUMBER | english.NUMBERS | english.FUNCTION_WORDS


def definite(name: str) -> str:
    """A pronoun refers to something known, so "a van" becomes "the van"."""
    if opening := _INDEFINITE.match(name):
        return f"the {name[opening.end() :]}"
    if _NEEDS_ARTICLE.fullmatch(name):
        return f"the {name}"
    return re.sub("^another ", "the other ", name)


def possessive(name: str, pronoun: str, apostrophe: str) -> str:
    """The `name` with the ending that it needs in place of this possessive `pronoun`.

    A description loses what follows its head, so "a house by the sea" gives "the house's".
    """
    short = without_tail(name)
    is_one_term = _BARE_OF.match(name, len(short))
    if not (is_capitalised(name) or is_one_term or head_of(name) in _NEED_THEIR_TAILS):
        name = short
    is_plural = pronoun in english.PLURAL_PRONOUNS and name.endswith("s")
    looks_plural = pronoun == "its" and re.search("[^suia]s$", name)
    return name + apostrophe + ("" if is_plural or looks_plural else "s")


def capitalised(name: str) -> str:
    """The `name` at the start of a sentence. One like "iPhone" stays as it is."""
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def full_verb(contraction: str, following: Sequence[str]) -> str | None:
    """The verb that a `contraction` such as "re" stands for, given the `following` words.

    The result is None for the "s" of "it's broken", which may be "is" or "has".
    """
    verb = _next_verb(following)
    is_participle = verb in english.IRREGULAR_PARTICIPLES or _PARTICIPLE.fullmatch(verb)
    if contraction == "s":
        return "has" if verb in ("been", "got", "had") else None if is_participle else "is"
    if contraction == "d":
        is_either = verb in ("come", "become", "put", "set", "run", "read")
        return (
            None if is_either else "had" if is_participle or "better" in following[:1] else "would"
        )
    return {"re": "are", "ve": "have", "ll": "will"}[contraction]


def shows_number(following: Sequence[str]) -> bool:
    """Whether the verb among the words `following` a subject may have a form for the plural."""
    verb = _next_verb([word.replace("’", "'") for word in following if word not in ("'", "’")])
    forms = {verb, verb.removesuffix("n't")}
    return forms.isdisjoint(english.VERBS_WITHOUT_NUMBER) and not re.search("[^e]ed$", verb)


def _next_verb(following: Sequence[str]) -> str:
    verbs = (word for word in following if word not in english.ADVERBS and word[-2:] != "ly")
    return next(verbs, "")


def is_possessive(document: Document, pronoun: Span) -> bool | None:
    """Whether a `pronoun` of the `document` is possessive, or None if that cannot be told.

    Only "her" is in doubt: compare "thanked her warmly", "sold her van" and "gave her flowers".
    The document's `possessives` settle it. Without them, the words around it have to.
    """
    if (form := pronoun.text.lower()) != "her":
        return form in english.POSSESSIVES
    if document.has("possessives"):
        place = bisect_left(document.possessives, pronoun)
        return pronoun in document.possessives[place : place + 1]
    before = words_around(document, pronoun)[0]
    word, then = [*tokens_after(document, pronoun.end), "", ""][:2]
    if pronoun.text == "Her" or word == "own":
        return True
    if word in ("“", "‘", "$", "£", "€"):
        return None
    if not word[:1].isalnum():
        return False
    ends_phrase = not then[:1].isalnum() or then.lower() in english.FUNCTION_WORDS | english.ADVERBS
    if word in ("back", "home") and before in english.VERBS_OF_MOVING:
        return False if ends_phrase else None
    if word in ("will", "might", "being"):
        return None
    if word in ("many", "few", "several", "other", "every", "most", "very", "more", "one"):
        return None if not ends_phrase else False
    if re.sub("['’].*", "", word.lower()) in english.FUNCTION_WORDS | english.ADVERBS:
        return False
    if word.endswith("ly") and word not in english.NOT_ADVERBS:
        return False if ends_phrase else None
    if word in english.COMPLEMENTS and (ends_phrase or before not in english.PREPOSITIONS):
        return False
    if word in ("last", "next") and then in ("night", "week", "month", "year", "time"):
        return False if before not in english.PREPOSITIONS else None
    if before in english.VERBS_WITH_TWO_OBJECTS or (word.endswith("ing") and ends_phrase):
        return None
    return True
