"""The tokens of a document, for the formats that list words."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise

from discourse_plugins.formats.notes import Note
from discourse_plugins.structures.connectives import connective_spans
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import HAN_AND_KANA, VISIBLE, Offsets, strip_span

_UNSPACED = re.compile(f"[{HAN_AND_KANA}]")
# This reads the kinds that `_kind` gives: `a` a letter, `9` a digit, `^` a combining mark.
_TOKEN = re.compile(r"[a9](?:[a9^]|[-.](?=[a9])|(?<=9),(?=9))*|\.+|-+|[^ ]\^*")


def written_words(document: Document, note: Note) -> Sequence[Offsets]:
    """The document's own `words`, or else tokens that are cut at the edges of its spans."""
    text = document.text
    spans = [*document.sentences, *document.edus, *document.mentions, *chain(*document.clusters)]
    spans += connective_spans(document) or ()
    if document.words:
        if len(cut_at_edges(text, document.words, spans)) > len(document.words):
            note("a sentence, EDU or mention that ends inside a word is moved to the word's edge")
        return document.words
    tokens = cut_at_edges(text, tokenise(text), spans)
    if not document.sentences:
        return tokens
    # Text outside every sentence and EDU, such as markup, gets no token.
    is_held = bytearray(len(text))
    for start, end in spans:
        is_held[start:end] = b"\1" * (end - start)
    return [token for token in tokens if is_held[token[0]]]


def tokenise(text: str) -> list[Offsets]:
    """Words and marks. `e-mail`, `don't` and `1,000.5` are whole, and Chinese goes by character."""
    return [token.span() for token in _TOKEN.finditer("".join(map(_kind, text)))]


@cache
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if not VISIBLE.match(character):
        return " "
    if category[0] == "M" or category == "Cf":
        return "^"
    if category[0] in "LN" and not _UNSPACED.match(character):
        return "a" if category[0] == "L" else "9"
    return {".": ".", ",": ",", ":": ",", "-": "-", "'": "-", "’": "-"}.get(character, "*")


def cut_at_edges(text: str, tokens: Iterable[Offsets], spans: Iterable[Offsets]) -> list[Offsets]:
    """The tokens, each cut wherever one of the spans starts or ends inside it."""
    edges = sorted(set(chain.from_iterable(spans)))
    cut = []
    for start, end in tokens:
        inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        pieces = (strip_span(text, *span) for span in pairwise([start, *inside, end]))
        cut += [(first, last) for first, last in pieces if VISIBLE.search(text, first, last)]
    return cut
