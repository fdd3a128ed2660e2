"""The document model: a text and the layers of analysis on it."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from discourse_plugins.structures.annotated_tree import Branch, DeclaredRelation, binarise
from discourse_plugins.structures.outline import outline
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import Offsets, Span, paragraph_spans, spans_of
from discourse_plugins.structures.tree import RstNode, top_down
from discourse_plugins.structures.validation import check_document


class Document:
    """A text with its layers, checked when it is made and never changed after.

    Offsets count characters of `text`. An absent layer reads as empty; `has` tells it from
    one that is present and holds nothing.

    - `sentences`, `edus`: spans in text order.
    - `rst`: the inner nodes of the binarised tree or forest, parents first.
    - `relations`: PDTB-style relations.
    - `clusters`: the mentions of each entity.
    - `annotated_rst`, `inventory`: the tree as its file had it, and the file's relation
      names. Where `rst` is not given, it is this tree binarised.
    - `words`, `word_tags`, `mentions`, `parses`: a corpus's own tokens, named rows of one tag
      for each of them, all referring expressions (singletons too), and one bracketed
      constituency tree a sentence.
    """

    def __init__(
        self,
        text: str,
        id: str = "",
        *,
        sentences: Iterable[Offsets] | None = None,
        edus: Iterable[Offsets] | None = None,
        rst: Iterable[RstNode] | None = None,
        relations: Iterable[Relation] | None = None,
        clusters: Iterable[Iterable[Offsets]] | None = None,
        annotated_rst: Iterable[Branch] | None = None,
        inventory: Iterable[DeclaredRelation] | None = None,
        words: Iterable[Offsets] | None = None,
        word_tags: Mapping[str, Sequence[str]] | None = None,
        mentions: Iterable[Offsets] | None = None,
        parses: Iterable[str] | None = None,
    ) -> None:
        self.annotated_rst = tuple(annotated_rst or ())
        if rst is None and annotated_rst is not None:
            rst = binarise(self.annotated_rst)
        given = {
            "sentences": sentences,
            "edus": edus,
            "rst": rst,
            "relations": relations,
            "clusters": clusters,
            "annotated_rst": annotated_rst,
            "inventory": inventory,
            "words": words,
            "word_tags": word_tags,
            "mentions": mentions,
            "parses": parses,
        }
        self.layers = tuple(name for name, layer in given.items() if layer is not None)
        self.text = text
        self.id = id
        self.sentences = spans_of(text, sentences or ())
        self.edus = spans_of(text, edus or ())
        self.rst = top_down(rst or ())
        self.relations = tuple(_on_text(text, relation) for relation in relations or ())
        self.clusters = tuple(spans_of(text, cluster) for cluster in clusters or ())
        self.inventory = tuple(inventory or ())
        self.words = spans_of(text, words or ())
        self.word_tags = {name: tuple(tags) for name, tags in (word_tags or {}).items()}
        self.mentions = spans_of(text, mentions or ())
        self.parses = tuple(parses or ())
        check_document(self)

    @classmethod
    def from_edus(cls, paragraphs: Iterable[Iterable[str]], id: str = "") -> Document:
        """Join EDUs by one space, and paragraphs by a blank line."""
        parts: list[str] = []
        edus, end = [], 0
        for paragraph in paragraphs:
            for position, edu in enumerate(paragraph):
                gap = "" if not parts else " " if position else "\n\n"
                parts += gap, edu
                edus.append((end + len(gap), end + len(gap) + len(edu)))
                end = edus[-1][1]
        return cls("".join(parts), id, edus=edus)

    @property
    def paragraphs(self) -> tuple[Span, ...]:
        return spans_of(self.text, paragraph_spans(self.text))

    def has(self, *layers: str) -> bool:
        return all(layer in self.layers for layer in layers)

    def replace(self, **changes: Any) -> Document:
        """A copy with other layers, or another id. `None` removes a layer."""
        kept = {layer: getattr(self, layer) for layer in self.layers}
        return Document(**{"text": self.text, "id": self.id, **kept, **changes})

    def only(self, *layers: str) -> Document:
        """A copy with no layers but these."""
        return self.replace(**{layer: None for layer in self.layers if layer not in layers})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and vars(self) == vars(other)

    def __repr__(self) -> str:
        sizes = "".join(f", {len(getattr(self, layer))} {layer}" for layer in self.layers)
        return f"<Document {self.id!r}: {len(self.text)} characters{sizes}>"

    def __str__(self) -> str:
        return outline(self)

    def _repr_html_(self) -> str:
        """How Jupyter draws a document. The viewer builds on this module, so it loads late."""
        from discourse_plugins.viewer.page import notebook_html

        return notebook_html(self)


def _on_text(text: str, relation: Relation) -> Relation:
    return dataclasses.replace(
        relation,
        arg1=spans_of(text, relation.arg1),
        arg2=spans_of(text, relation.arg2),
        connective=spans_of(text, relation.connective),
    )
