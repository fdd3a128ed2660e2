"""The implicit relations inside sentences that Zhao and Webber (2021) study."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation, level2
from discourse_plugins.structures.span import Offsets, Span

IMPLICIT_TYPES = frozenset({"implicit", "altlex", "altlexc"})
KEPT = "kept"


def intra_sentential(
    document: Document, *, keep_linked: bool = False, counts: Counter[str] | None = None
) -> tuple[Relation, ...]:
    """The Implicit, AltLex and AltLexC relations inside one sentence, with Level-2 senses.

    A pair of arguments counts once: a later relation between them only adds `other_senses`.
    One that is linked to an explicit relation is left out unless `keep_linked`. `counts`
    gains one for each relation, under "kept" or under the reason for leaving it out.
    """
    if document.relations and not document.has("sentences"):
        raise DocumentError(
            f"document {document.id!r} has relations but no sentences",
            remedy='Add "sentences", or for PDTB-3 give the Penn Treebank as well.',
        )
    counts = Counter() if counts is None else counts
    explicit_links = {
        relation.link
        for relation in document.relations
        if relation.link and relation.type.lower() == "explicit"
    }
    kept: dict[tuple[tuple[Span, ...], tuple[Span, ...]], Relation] = {}
    for relation in document.relations:
        arguments = relation.arg1, relation.arg2
        senses = [level2(sense) for sense in senses_of(relation) if sense.lower() != "norel"]
        if relation.type.lower() not in IMPLICIT_TYPES:
            outcome = f"type is {relation.type}"
        elif not all(arguments):
            outcome = "an argument is missing"
        elif sentence_index(document.sentences, relation) is None:
            outcome = "not inside one sentence"
        elif relation.sense and not senses:
            outcome = "sense is NoRel"
        elif relation.link in explicit_links and not keep_linked:
            outcome = "linked to an explicit relation"
        elif first := kept.get(arguments):
            outcome = "same arguments as another"
            kept[arguments] = with_senses(first, [*senses_of(first), *senses])
        else:
            outcome = KEPT
            kept[arguments] = with_senses(relation, senses)
        counts[outcome] += 1
    return tuple(kept.values())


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


def with_senses(relation: Relation, senses: Iterable[str]) -> Relation:
    """The relation with these senses, in order and each once."""
    distinct = tuple(dict.fromkeys(senses))
    return replace(relation, sense=distinct[0] if distinct else None, other_senses=distinct[1:])
