"""A text with the names of chains in place of their third-person pronouns."""

from __future__ import annotations

import html
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from discourse_plugins.answers import english, pronouns
from discourse_plugins.answers.agreement import agreeing_pronouns, is_plural
from discourse_plugins.answers.names import chain_names
from discourse_plugins.answers.phrases import words_of
from discourse_plugins.answers.shown import tokens_after
from discourse_plugins.answers.turns import Turns
from discourse_plugins.structures.block import HTML, MARKDOWN
from discourse_plugins.structures.document import DEFAULT_THRESHOLD, Document
from discourse_plugins.structures.span import Offsets, Span

# "They're" needs its verb spelt out after a name. HTML may write the apostrophe as an entity.
_CONTRACTION = re.compile(r"(?:['’]|&#?\w+;)(re|ve|ll|s|d)\b")
_EITHER = re.compile(r"\b(?:s?he|hi[ms]|hers?)(?:\s+or\s+|/)(?:s?he|hi[ms]|hers?)\b", re.IGNORECASE)
_QUOTATION = re.compile(r'“[^“”]*”|"[^"\s][^"]*"')
_MARKDOWN_MARKS = re.compile(r"[\\`*\[\]<>|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


class Replacement(NamedTuple):
    """The `text` to put in place of the characters in `span`, for a `pronoun` of this `chain`.

    `span` is longer than `pronoun` where it takes in a contracted verb. `chain` counts in the
    document's `clusters`, and `source` is the mention that the name comes from.
    """

    span: Offsets
    text: str
    pronoun: Span
    chain: int
    source: Span


def resolved_text(document: Document, threshold: float = DEFAULT_THRESHOLD) -> str:
    """The text of a `document` with its `replacements` at this `threshold`, markup and all."""
    return replaced(document, (0, len(document.text)), replacements(document, threshold))


def replacements(document: Document, threshold: float = DEFAULT_THRESHOLD) -> list[Replacement]:
    """Find the pronouns that a name can replace.

    Args:
        document: An analysis with `clusters`.
        threshold: The least confidence, from 0 to 1, of the pronoun's link and of the name's.
            A link that has no confidence always counts.

    Returns:
        The replacements in text order. Their texts have no markup.
    """
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must be from 0 to 1, not {threshold}")
    resolver = _Resolver(document, threshold)
    return list(filter(None, map(resolver.replacement, sorted(resolver.chain_of))))


def resolved_names(document: Document) -> list[str]:
    """The name of each chain of a `document`, with "her van" resolved to "Greta's van"."""
    resolver = _Resolver(document, DEFAULT_THRESHOLD)
    return [resolver.with_owner(name.text, name.mention) for name in resolver.names]


def replaced(document: Document, span: Offsets, inside: Iterable[Replacement]) -> str:
    """The text of a `span` of the `document`, markup and all, with the replacements `inside` it."""
    parts: list[str] = []
    done = span[0]
    for each in inside:
        parts += document.text[done : each.span[0]], _escaped(each.text, document.markup)
        done = each.span[1]
    return "".join([*parts, document.text[done : span[1]]])


def _escaped(text: str, markup: str) -> str:
    if markup == HTML:
        return html.escape(text, quote=False)
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", text) if markup == MARKDOWN else text


class _Resolver:
    """`chain_of` has the chain of each third-person pronoun whose link is sure enough."""

    def __init__(self, document: Document, threshold: float) -> None:
        self._document = document
        self.names = chain_names(document)
        self._agreeing = [
            agreeing_pronouns(name.text, (mention.text for mention in sorted(chain)))
            for name, chain in zip(self.names, document.clusters, strict=True)
        ]
        self._apostrophe = max("'’", key=document.text.count)
        confidences = zip(document.clusters, document.cluster_confidences, strict=False)
        unsure = {
            mention
            for chain, row in confidences
            for mention, confidence in zip(chain, row, strict=True)
            if confidence is not None and confidence < threshold
        }
        self.chain_of = {
            mention: number
            for number, chain in enumerate(document.clusters)
            if self.names[number].is_noun_phrase and self.names[number].mention not in unsure
            for mention in chain
            if mention not in unsure and _is_pronoun(mention)
        }
        # "He or she" stands for anyone, and neither half can be replaced alone.
        pairs = {edge for match in _EITHER.finditer(document.text) for edge in match.span()}
        for mention in [each for each in self.chain_of if not pairs.isdisjoint(each)]:
            del self.chain_of[mention]
        self._pronoun_at = {mention.start: mention for mention in self.chain_of}
        self._phrase_starts = {
            mention.start
            for chain in document.clusters
            for mention in chain
            if mention.text[:4].lower() in ("her ", "her\n", "her\r")
        }
        self._turns = Turns(document)
        self._quotations = [
            match.span()
            for paragraph in document.paragraphs
            for match in _QUOTATION.finditer(document.text, *paragraph)
        ]

    def replacement(self, pronoun: Span, is_nested: bool = False) -> Replacement | None:
        chain = self.chain_of[pronoun]
        name, source, _ = self.names[chain]
        subject = english.SUBJECT_FORMS[pronoun.text.lower()]
        if subject not in self._agreeing[chain] or self._breaks_its_verb(pronoun, name):
            return None
        if source.start <= pronoun.start < source.end and pronoun.text in words_of(name):
            return None  # the name holds this very pronoun, as in "a town and its people"
        # "My mother" is someone else when another person says it.
        is_personal = not english.FIRST_AND_SECOND_PERSON.isdisjoint(words_of(name))
        if is_personal and self._voice(source) != self._voice(pronoun):
            return None
        is_possessive = pronoun.start in self._phrase_starts or pronouns.is_possessive(
            self._document, pronoun
        )
        if is_possessive is None:
            return None
        text = pronouns.definite(name if is_nested else self.with_owner(name, source))
        end = pronoun.end
        if is_possessive:
            text = pronouns.possessive(text, pronoun.text.lower(), self._apostrophe)
        elif contraction := _CONTRACTION.match(self._document.text, end):
            following = tokens_after(self._document, contraction.end())
            if verb := pronouns.full_verb(contraction[1], following):
                text, end = f"{text} {verb}", contraction.end()
        if pronoun.text[0].isupper() and not is_nested:
            text = pronouns.capitalised(text)
        return Replacement((pronoun.start, end), text, pronoun, chain, source)

    def _breaks_its_verb(self, pronoun: Span, name: str) -> bool:
        """A singular name cannot take the place of "they" in "they have"."""
        if pronoun.text.lower() != "they" or is_plural(name):
            return False
        return pronouns.shows_number(tokens_after(self._document, pronoun.end))

    def with_owner(self, name: str, source: Span) -> str:
        """A name such as "her van" has its own pronoun replaced too."""
        owner, (first, _, rest) = self._pronoun_at.get(source.start), name.partition(" ")
        if owner is None or owner.text.lower() != first.lower():
            return name
        inner = self.replacement(owner, is_nested=True)
        return f"{inner.text} {rest}" if inner else name

    def _voice(self, span: Span) -> tuple[list[str], int | None]:
        """The speaker of the turn that a span lies in, and the number of its quotation."""
        quotation = bisect_right(self._quotations, (span.start, span.start)) - 1
        is_quoted = quotation >= 0 and span.start < self._quotations[quotation][1]
        return self._turns.speakers(span), quotation if is_quoted else None


def _is_pronoun(mention: Span) -> bool:
    """Words in capitals, such as "IT", are more often abbreviations."""
    return mention.text.lower() in english.THIRD_PERSON and not mention.text.isupper()
