"""A name for each coreference chain: its most informative mention, cut down to its core."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from discourse_plugins.answers import english
from discourse_plugins.answers.phrases import cores, is_capitalised, words_of
from discourse_plugins.answers.shown import one_line, words_around
from discourse_plugins.structures.block import HEADING
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Span

# More words than these make a name longer without making it clearer.
_USEFUL_WORDS = 3
_BEFORE_A_VERB = english.SUBJECT_PRONOUNS | english.AUXILIARIES | {"to", "not", "never", "just"}
_AFTER_A_VERB = english.DETERMINERS | english.OBJECT_PRONOUNS
_NOT_VERBS = english.FUNCTION_WORDS - english.AUXILIARIES
_NOT_ROLES = english.FUNCTION_WORDS | english.NAME_PARTICLES
_COMMON_OPENINGS = english.FUNCTION_WORDS | english.NUMBERS | {"people", "men", "women", "children"}
# These endings mark a common word. "Americans" and the like keep their capital.
_ADJECTIVE = re.compile("(?:[^e]ed|ing|ary|ous|ive|ful|less|ical|able|ual|ial|onal)$")
_PLURAL = re.compile("(?<!an)(?<!i)s$")


class ChainName(NamedTuple):
    """A chain's name, as it is written inside a sentence, and the mention that it comes from.

    `is_noun_phrase` is false where the chain has only pronouns, verbs or words like "everyone".
    Such a name cannot stand in place of a pronoun.
    """

    text: str
    mention: Span
    is_noun_phrase: bool


def chain_names(document: Document) -> list[ChainName]:
    """Name each chain of a document.

    A proper name is preferred to a description. Among either, the best shares its words with the
    most other mentions, so that one wrong link does not name the chain. Of those that are left,
    the fullest name or the first description is taken, since a text introduces a thing in full.

    Args:
        document: An analysis with `clusters`.

    Returns:
        One name for each of `document.clusters`, in the same order.
    """
    namer = _Namer(document)
    return [namer.name(sorted(chain)) for chain in document.clusters]


class _Namer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._edu_starts = [edu.start for edu in document.edus]
        self._headings = [block.span for block in document.blocks if block.kind == HEADING]

    def name(self, chain: Sequence[Span]) -> ChainName:
        forms = {one_line(self._document, mention).lower() for mention in chain}
        candidates = [
            ChainName(text, mention, True)
            for mention in chain
            for text in self._noun_phrases(mention, forms)
        ]
        if not candidates:
            return ChainName(self._without_a_noun(chain[0]), chain[0], False)
        uses = Counter(word for each in candidates for word in _content_words(each.text))

        in_lower_case = {word for each in candidates for word in words_of(each.text)}

        def merit(candidate: ChainName) -> tuple[bool, int, int, bool]:
            words = _content_words(candidate.text)
            # A title has capitals too, but its words are then found in lower case as well.
            is_proper = is_capitalised(candidate.text) and not words <= in_lower_case
            support = max((uses[word] for word in words), default=0)
            is_bare_name = is_proper and candidate.text[0].isupper()
            fullness = min(len(words), _USEFUL_WORDS) if is_bare_name else 0
            return is_proper, support, fullness, not self._is_in_a_heading(candidate.mention)

        return max(candidates, key=merit)

    def _without_a_noun(self, mention: Span) -> str:
        """A chain of pronouns is named by their subject form, and an event by its verb's EDU."""
        text = one_line(self._document, mention)
        if text.lower() in english.SUBJECT_FORMS:
            return english.SUBJECT_FORMS[text.lower()]
        edu = bisect_right(self._edu_starts, mention.start) - 1
        if edu >= 0 and " " not in text and text.lower() not in _NOT_VERBS:
            return one_line(self._document, self._document.edus[edu]).strip(" ,;:.")
        return next(iter(cores(text)), text)

    def _is_in_a_heading(self, mention: Span) -> bool:
        """A heading drops articles and adds capitals, so its words make a poor name."""
        last = bisect_right(self._headings, mention.start, key=lambda span: span[0]) - 1
        return last >= 0 and mention.start < self._headings[last][1]

    def _noun_phrases(self, mention: Span, forms: set[str]) -> Iterator[str]:
        """What the mention offers as a name. `forms` has the chain's mentions in lower case."""
        is_person = not english.PERSON_PRONOUNS.isdisjoint(forms)
        is_thing = not is_person and english.PLURAL_PRONOUNS.isdisjoint(forms)
        for core in cores(self._first_clause(mention)):
            words = [re.sub("['’].*", "", word) for word in words_of(core)]
            lowered = [word.lower() for word in words]
            if not words or lowered[0] in english.QUANTIFIERS:
                continue
            # Capitals tell "the US", "Will" and "May" from the function words.
            is_name = len(words[-1]) > 1 and (
                words[-1].isupper() or (words[-1].istitle() and lowered[-1] in ("will", "may"))
            )
            if english.FUNCTION_WORDS.issuperset(lowered) and not is_name:
                continue
            if lowered[0] in english.SUBJECT_PRONOUNS and not words[0][1:].isupper():
                continue
            if is_thing and len(words) == 1 and self._is_verb(words[0], mention, forms):
                continue
            core = self._as_inside_a_sentence(core, mention, is_person, is_thing)
            yield _without_role(core) if is_person else core

    def _first_clause(self, mention: Span) -> str:
        """A clause inside a mention is an EDU of its own, even where no word marks its start."""
        later = bisect_right(self._edu_starts, mention.start)
        whole = one_line(self._document, mention)
        if later < len(self._edu_starts) and self._edu_starts[later] < mention.end:
            first = one_line(self._document, (mention.start, self._edu_starts[later]))
            goes_on = re.match(r" ?(?:[(\[]|(?:and|or|to) )", whole[len(first) :])
            if _content_words(first) and not goes_on and not first.endswith(","):
                return first
        return whole

    def _is_verb(self, word: str, mention: Span, forms: set[str]) -> bool:
        """Corpora mark an event by its verb alone, as in "They left. It was rude"."""
        before, after = words_around(self._document, mention)
        if after in english.AUXILIARIES or not word[1:].islower():
            return False
        if word.islower() and (before in _BEFORE_A_VERB or before.endswith(("n't", "n’t"))):
            return True
        others = forms - {word}
        if word.islower() and others and all(each.startswith(("this", "that")) for each in others):
            return not any(word in each.split() for each in others)
        is_participle = re.fullmatch(r"\w{2,}[^e]ed|\w{3,}ing", word) is not None
        return (is_participle or after in _AFTER_A_VERB) and not self._is_proper(word)

    def _as_inside_a_sentence(
        self, core: str, mention: Span, is_person: bool, is_thing: bool
    ) -> str:
        """The core without a capital that it has only because it opens a sentence."""
        first, *others = words_of(core)
        if not core.startswith(first) or not first.istitle() or first == "I":
            return core
        if words_around(self._document, mention)[0].isalpha():
            return core
        if first.lower() in english.DETERMINERS:
            is_common = bool(others)
        elif self._is_proper(first) or (not others[0].islower() if others else is_person):
            is_common = False
        elif first.lower() in _COMMON_OPENINGS or self._inner_words[first.lower()]:
            is_common = True
        else:
            is_head = not others or others[0] in english.PREPOSITIONS
            is_common = bool(_PLURAL.search(first) if is_head else _ADJECTIVE.search(first))
            is_common &= not (is_head and is_thing)
        return core[0].lower() + core[1:] if is_common else core

    def _is_proper(self, word: str) -> bool:
        """Whether the text mostly gives this word a capital in the middle of a sentence."""
        return self._inner_words[word] > self._inner_words[word.lower()]

    @cached_property
    def _inner_words(self) -> Counter[str]:
        shown = self._document.shown((0, len(self._document.text)))
        return Counter(re.findall(r"(?<=[a-z,])[^\S\n]+(?=([\w-]+))", shown))


def _content_words(phrase: str) -> set[str]:
    return {word.lower() for word in words_of(phrase)} - english.FUNCTION_WORDS - english.TITLES


def _without_role(core: str) -> str:
    """In "our friend Ana Silva", the words before the person's name are an appositive too."""
    words = core.split()
    nouns = [at for at, word in enumerate(words) if word.islower() and word not in _NOT_ROLES]
    if not nouns or not english.PREPOSITIONS.isdisjoint(words[: nouns[-1] + 2]):
        return core
    name = " ".join(words[nouns[-1] + 1 :])
    return name if name[:1].isupper() and is_capitalised(name) else core
