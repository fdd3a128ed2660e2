"""Which of a document's PDTB relations a reader, a head or a score works with."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from discourse_plugins.errors import DocumentError, InputError
from discourse_plugins.structures.relation import Relation, finest_senses, is_explicit, level2
from discourse_plugins.structures.span import Offsets, Span

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

IMPLICIT_IN_SENTENCE, IN_SENTENCE, ALL = SUBSET_NAMES = "implicit-in-sentence", "in-sentence", "all"
IMPLICIT_TYPES = frozenset({"implicit", "altlex", "altlexc"})
KEPT = "kept"


@dataclass(frozen=True)
class RelationSubset:
    """Called on a document, it gives the chosen relations with their Level-2 senses.

    `all` is every Explicit, Implicit, AltLex and AltLexC relation, and `in-sentence` those of
    them that lie in one sentence. `implicit-in-sentence` also leaves out the explicit ones, and
    is what Zhao and Webber (2021) study. Like them, it drops a relation that is linked to an
    explicit one, unless `keep_linked`.
    """

    name: str = IMPLICIT_IN_SENTENCE
    keep_linked: bool = False

    def __post_init__(self) -> None:
        if self.name not in SUBSET_NAMES:
            raise InputError(
                f"{self.name!r} is no subset of relations",
                remedy=f"Choose from: {', '.join(SUBSET_NAMES)}.",
            )

    def __call__(
        self, document: Document, counts: Counter[str] | None = None
    ) -> tuple[Relation, ...]:
        """The document's relations that are in this subset.

        Relations with the same arguments are merged: the later ones add to `other_senses`.
        Each relation is counted in `counts`, under "kept" or the reason for leaving it out.
        """
        if self.name != ALL and document.relations and not document.has("sentences"):
            raise DocumentError(
                f"document {document.id!r} has relations but no sentences",
                remedy='Add "sentences", or for PDTB-3 give the Penn Treebank as well.',
            )
        counts = Counter() if counts is None else counts
        is_papers = self.name == IMPLICIT_IN_SENTENCE
        explicit_links = {
            relation.link
            for relation in document.relations
            if relation.link and is_explicit(relation.type)
        }
        kept: dict[tuple[tuple[Span, ...], tuple[Span, ...]], Relation] = {}
        for relation in document.relations:
            arguments = relation.arg1, relation.arg2
            senses = [level2(sense) for sense in senses_of(relation) if sense.lower() != "norel"]
            if not self.admits(relation):
                outcome = f"type is {relation.type}"
            elif not all(arguments):
                outcome = "an argument is missing"
            elif self.name != ALL and sentence_index(document.sentences, relation) is None:
                outcome = "not inside one sentence"
            elif relation.sense and not senses:
                outcome = "sense is NoRel"
            elif is_papers and relation.link in explicit_links and not self.keep_linked:
                outcome = "linked to an explicit relation"
            elif first := kept.get(arguments):
                outcome = "same arguments as another"
                kept[arguments] = with_senses(first, [*senses_of(first), *senses])
            else:
                outcome = KEPT
                kept[arguments] = with_senses(relation, senses)
            counts[outcome] += 1
        return tuple(kept.values())

    @property
    def noun(self) -> str:
        """What a message calls one of these relations."""
        kind = "implicit relation" if self.name == IMPLICIT_IN_SENTENCE else "relation"
        return kind if self.name == ALL else f"{kind} inside a sentence"

    def admits(self, relation: Relation) -> bool:
        """Whether the subset has relations of this one's type."""
        kind = relation.type.lower()
        return kind in IMPLICIT_TYPES or (kind == "explicit" and self.name != IMPLICIT_IN_SENTENCE)

    def namespace(self, labels: str) -> str:
        """Where a vocabulary keeps this subset's labels of one kind."""
        return labels if self.name == IMPLICIT_IN_SENTENCE else f"{self.name}_{labels}"


PAPERS_SUBSET = RelationSubset()
ALL_RELATIONS = RelationSubset(ALL)


def sentence_index(sentences: Sequence[Offsets], relation: Relation) -> int | None:
    """Which sentence holds the whole of both arguments, if one does."""
    pieces = (*relation.arg1, *relation.arg2)
    if not pieces:
        return None
    start, end = min(piece[0] for piece in pieces), max(piece[1] for piece in pieces)
    index = bisect_right(sentences, start, key=lambda sentence: sentence[0]) - 1
    return index if index >= 0 and end <= sentences[index][1] else None


def senses_of(relation: Relation) -> list[str]:
    return [sense for sense in (relation.sense, *relation.other_senses) if sense]


def real_senses(relation: Relation) -> list[str]:
    """Its senses at their finest level, without the `NoRel` that GDTB gives to a few."""
    return [sense for sense in finest_senses(relation) if sense.lower() != "norel"]


def with_senses(relation: Relation, senses: Iterable[str]) -> Relation:
    """The relation with these senses, in order and each once."""
    distinct = tuple(dict.fromkeys(senses))
    return replace(relation, sense=distinct[0] if distinct else None, other_senses=distinct[1:])
