"""The rules that every Document keeps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.span import VISIBLE, Span
from discourse_plugins.structures.tree import check_tree

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document


def check_document(document: Document) -> None:
    """Raise DocumentError at the first layer that contradicts the text or another layer."""
    length = len(document.text)
    _check_sequence("sentence", document.sentences, length)
    _check_sequence("EDU", document.edus, length)
    _check_sequence("word", document.words, length)
    if document.has("rst") and not document.has("edus"):
        raise DocumentError("there is an RST tree but no EDUs", remedy='Add "edus".')
    check_tree(document.rst, len(document.edus))
    for number, cluster in enumerate(document.clusters, 1):
        if not cluster:
            raise DocumentError(f"cluster {number} has no mentions")
        _check_inside(f"a mention of cluster {number}", cluster, length)
    _check_inside("a mention", document.mentions, length)
    for number, relation in enumerate(document.relations, 1):
        _check_inside(f"Arg1 of relation {number}", relation.arg1, length)
        _check_inside(f"Arg2 of relation {number}", relation.arg2, length)
        _check_inside(f"the connective of relation {number}", relation.connective, length)
    for name, tags in document.word_tags.items():
        if len(tags) != len(document.words):
            raise DocumentError(f"{len(tags)} {name} tags for {len(document.words)} words")
    if document.has("parses") and len(document.parses) != len(document.sentences):
        raise DocumentError(
            f"{len(document.parses)} parse trees for {len(document.sentences)} sentences",
            remedy='Give "sentences", and one tree in "parses" for each.',
        )


def _check_inside(name: str, spans: Sequence[Span], length: int) -> None:
    for start, end in spans:
        if start < 0 or end > length:
            raise DocumentError(
                f"{name}, at [{start}, {end}], lies outside the text of {length} characters",
                remedy="Offsets count characters from 0, and the end is excluded.",
            )
        if start >= end:
            raise DocumentError(f"{name}, at [{start}, {end}], is empty")


def _check_sequence(kind: str, spans: Sequence[Span], length: int) -> None:
    previous_end = 0
    for number, span in enumerate(spans, 1):
        start, end = span
        if not previous_end <= start < end <= length:
            _check_inside(f"{kind} {number}", [span], length)
            raise DocumentError(
                f"{kind} {number}, at [{start}, {end}], starts before the one before it ends"
            )
        if not VISIBLE.search(span.text):
            raise DocumentError(f"{kind} {number}, at [{start}, {end}], is empty")
        previous_end = end
