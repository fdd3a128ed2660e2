"""The document model: a text and the layers of analysis on it."""

from __future__ import annotations

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from discourse_plugins.structures.annotated_tree import Branch, DeclaredRelation, binarise
from discourse_plugins.structures.block import MARKUP_LANGUAGES, Block
from discourse_plugins.structures.erst import SecondaryEdge, Signal
from discourse_plugins.structures.joining import gap_between
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.outline import outline
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import (
    VISIBLE,
    Offsets,
    Span,
    paragraph_spans,
    spans_of,
    strip_span,
)
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.structures.unit_pair import UnitPair

# A link of coreference is used when it is more likely right than wrong.
DEFAULT_THRESHOLD = 0.5


# It is a dataclass only so that `dataclasses.asdict` and pandas can read its fields.
@dataclass(init=False, repr=False, eq=False)
class Document:
    """A text with its layers, checked when it is made and never changed after.

    Offsets count characters of `text`. An absent layer reads as empty; `has` tells it from
    one that is present and holds nothing. Each layer is a keyword argument and an attribute.
    `structures/layers` defines these, and `register_layer` adds others:

    - `markup`, `blocks`: how the text is written, such as `markdown`, and its headings,
      paragraphs, lists and turns.
    - `meta`: the user's own data about the text, as a dict.
    - `sentences`, `edus`: spans in text order.
    - `rst`: the inner nodes of the binarised tree or forest, parents first.
    - `relations`: PDTB-style relations.
    - `clusters`: the mentions of each entity. `cluster_scope` says so if only some are marked.
    - `cluster_confidences`: for each mention, how sure it is to belong with the earlier ones.
    - `possessives`: the pronouns that a model tags as possessive.
    - `annotated_rst`, `inventory`: the tree as its file had it, and the file's relation
      names. Where `rst` is not given, it is this tree binarised.
    - `words`, `word_tags`, `mentions`, `parses`: a corpus's own tokens, named rows of one tag
      for each of them, all referring expressions (singletons too), and one bracketed
      constituency tree a sentence.
    - `signals`, `secondary_edges`: what eRST adds to the tree.
    - `connectives`, `unit_pairs`: DISRPT's connectives, and the rows of its .rels files.
    """

    text: str
    id: str
    layers: tuple[str, ...]
    markup: str
    meta: dict[str, Any]
    blocks: tuple[Block, ...]
    sentences: tuple[Span, ...]
    edus: tuple[Span, ...]
    rst: tuple[RstNode, ...]
    annotated_rst: tuple[Branch, ...]
    inventory: tuple[DeclaredRelation, ...]
    secondary_edges: tuple[SecondaryEdge, ...]
    signals: tuple[Signal, ...]
    relations: tuple[Relation, ...]
    clusters: tuple[tuple[Span, ...], ...]
    cluster_confidences: tuple[tuple[float | None, ...], ...]
    mentions: tuple[Span, ...]
    cluster_scope: str
    words: tuple[Span, ...]
    word_tags: dict[str, tuple[str, ...]]
    possessives: tuple[Span, ...]
    parses: tuple[str, ...]
    connectives: tuple[Span, ...]
    unit_pairs: tuple[UnitPair, ...]

    def __init__(self, text: str, id: str = "", **layers: Any) -> None:
        if unknown := [name for name in layers if name not in LAYERS]:
            raise TypeError(f"{unknown[0]!r} is no layer: choose from {', '.join(LAYERS)}")
        if layers.get("rst") is None and layers.get("annotated_rst") is not None:
            layers["annotated_rst"] = tuple(layers["annotated_rst"])
            layers["rst"] = binarise(layers["annotated_rst"])
        self.text = text
        self.id = id
        self.layers = tuple(name for name in LAYERS if layers.get(name) is not None)

        def on_text(offsets: Offsets) -> Span:
            start, end = offsets
            return Span(int(start), int(end), text)

        for name in self.layers:
            setattr(self, name, LAYERS[name].frozen(layers[name], on_text))
        for name in self.layers:
            LAYERS[name].check(self)
        if self.rst:
            self.rst = tuple(node.over(self.edus) for node in self.rst)

    if not TYPE_CHECKING:  # or a type checker would pass any misspelt attribute

        def __getattr__(self, name: str) -> Any:
            if name not in LAYERS:
                raise AttributeError(f"a Document has no attribute or layer {name!r}")
            return LAYERS[name].empty()

    @classmethod
    def from_edus(cls, paragraphs: Iterable[Iterable[str]], id: str = "") -> Document:
        """Make a document from a text that is already cut into EDUs.

        Args:
            paragraphs: For each paragraph, the texts of its EDUs.
            id: The document's name.

        Returns:
            A document with `edus`. Its text has a space between EDUs and a blank line between
            paragraphs. Chinese and Japanese EDUs get no space, unless they have spaces inside.
        """
        listed = [list(paragraph) for paragraph in paragraphs]
        gap_after = gap_between([edu for paragraph in listed for edu in paragraph])
        parts: list[str] = []
        edus, end = [], 0
        for paragraph in listed:
            for position, edu in enumerate(paragraph):
                gap = "" if not parts else gap_after(parts[-1], edu) if position else "\n\n"
                parts += gap, edu
                edus.append((end + len(gap), end + len(gap) + len(edu)))
                end = edus[-1][1]
        return cls("".join(parts), id, edus=edus)

    def to_json(self) -> dict[str, Any]:
        """The document as a dict of JSON values, as `discourse parse` writes it."""
        return _late("formats.json_format").to_json(self)

    def rows(self, of: str) -> list[dict[str, Any]]:
        """Lay the analysis out as a table, as `discourse table` does.

        Args:
            of: What a row stands for: `edus`, `rst` (the tree's relations), `relations`,
                `mentions`, or `profile` (one row for the whole document).

        Returns:
            Flat dicts with the words in them, the id under `document`, and the keys of `meta`.
        """
        return list(_late("answers.rows").rows(self, of))

    def chunks(
        self, max_words: int = 200, *, resolve: bool = False, threshold: float = DEFAULT_THRESHOLD
    ) -> list[dict[str, Any]]:
        """Cut the text into passages for retrieval, along its blocks and its tree.

        Args:
            max_words: The most words in a chunk's text, counted at white space.
            resolve: Whether a pronoun is replaced where its chain starts in an earlier chunk.
            threshold: As in `resolved_text`.

        Returns:
            One dict a chunk, in text order: its `id`, the `document`'s id, its `span` of
            characters, its `text`, the `headings` above it, and any `speakers` and `meta`.
        """
        return _late("answers.chunks").chunks(self, max_words, resolve, threshold)

    def resolved_text(self, threshold: float = DEFAULT_THRESHOLD) -> str:
        """Put the name of each chain in place of its third-person pronouns.

        Args:
            threshold: The least confidence, from 0 to 1, that a link needs. Without
                `cluster_confidences`, every link counts.

        Returns:
            The text, with nothing changed but those pronouns and the verbs contracted onto them.
        """
        return _late("answers.resolution").resolved_text(self, threshold)

    @property
    def paragraphs(self) -> tuple[Span, ...]:
        """The stretches of text between blank lines, and between the edges of blocks."""
        if not self.blocks:
            return spans_of(self.text, paragraph_spans(self.text))
        edges = {0, len(self.text), *(edge for block in self.blocks for edge in block.span)}
        if self.markup not in MARKUP_LANGUAGES:
            edges.update(start for start, _ in paragraph_spans(self.text))
        spans = (strip_span(self.text, *span) for span in pairwise(sorted(edges)))
        return spans_of(self.text, (span for span in spans if VISIBLE.search(self.shown(span))))

    def shown(self, span: Offsets) -> str:
        """The text of a `span` of characters as a reader sees it, without Markdown or HTML.

        White space at its edges is kept, so the texts of adjoining spans can be joined.
        """
        if self.markup not in MARKUP_LANGUAGES:
            return self.text[span[0] : span[1]]
        return (
            _late("formats.markup.reading").read_page(self.text, self.markup).shown.between(*span)
        )

    def has(self, *layers: str) -> bool:
        """Whether all the `layers` of these names are present, even if they hold nothing."""
        return all(layer in self.layers for layer in layers)

    def replace(self, **changes: Any) -> Document:
        """Make a changed copy.

        Args:
            changes: A new `id`, or new layers by their names. `None` removes a layer. New
                `clusters` also remove the confidences of the old ones.

        Returns:
            The copy. This document stays as it is.
        """
        names = (name for name in self.layers if LAYERS[name].describes not in changes)
        kept = {name: getattr(self, name) for name in names}
        return Document(**{"text": self.text, "id": self.id, **kept, **changes})

    def only(self, *layers: str) -> Document:
        """A copy with no layers but the `layers` of these names."""
        return self.replace(**{layer: None for layer in self.layers if layer not in layers})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and vars(self) == vars(other)

    def __repr__(self) -> str:
        values = {layer: getattr(self, layer) for layer in self.layers}
        sizes = "".join(
            f", {layer} {value}" if isinstance(value, str) else f", {len(value)} {layer}"
            for layer, value in values.items()
        )
        return f"<Document {self.id!r}: {len(self.text)} characters{sizes}>"

    def __str__(self) -> str:
        return outline(self)

    def _repr_html_(self) -> str:
        """How Jupyter draws a document. The viewer builds on this module, so it loads late."""
        from discourse_plugins.viewer.page import notebook_html

        return notebook_html(self)


def _late(module: str) -> Any:
    """One of the package's modules that build on this one, and so cannot be imported above."""
    return importlib.import_module(f"discourse_plugins.{module}")
