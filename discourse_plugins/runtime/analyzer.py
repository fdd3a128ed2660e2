"""Raw text in, a Document out, with no torch."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

from discourse_plugins.decoding.analysis import DECODERS, analyse
from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.encoder import Encoder, Progress
from discourse_plugins.runtime.model_folder import ModelFolder, locate
from discourse_plugins.structures.document import Document

LAYERS = ("sentences", "edus", "rst", "relations", "clusters")
MAX_CHARACTERS = 10_000_000

# A text, a Document, or a document's JSON such as {"edus": [...]}.
Analysable = str | Document | dict[str, Any]

# What a layer cannot be read without.
_BRINGS = {"edus": ("sentences",), "rst": ("sentences", "edus"), "relations": ("sentences",)}


class Analyzer:
    """`analyzer(text)` gives a Document, and `analyzer.pipe(texts)` streams many.

    A pickle holds only the model's name, so each process loads the model for itself, once.
    """

    def __init__(self, model: str | PathLike[str] | None = None, *, threads: int = 1) -> None:
        self._folder = ModelFolder(locate(model), threads)
        # The bundled model and a hub's may lie in other folders on another machine.
        is_local = model is not None and os.path.isdir(model)
        self._source = (self._folder.path if is_local else model, threads)
        trained = self._folder.manifest["layers"]
        self.layers = tuple(
            name for name in LAYERS if ("edus" if name == "sentences" else name) in trained
        )

    def __call__(
        self,
        text: Analysable,
        *,
        layers: Collection[str] | None = None,
        progress: Progress | None = None,
    ) -> Document:
        """The text with `layers` added, by default all. A layer that it has already is kept."""
        document = _as_document(text)
        missing = [name for name in self.check_layers(layers) if not document.has(name)]
        if not missing:
            return document
        if "edus" not in self.layers and missing != ["clusters"]:
            document = _load_once(None, self._source[1])(document, layers=["edus"])
        words = Words(document.text)
        segmenter = self._folder.layer("edus") if "edus" in self.layers else None
        decoders = {
            name: DECODERS[name](self._folder.layer(name), words)
            for name in missing
            if name in DECODERS
        }
        result = analyse(
            document, words, self._encoder(words, document, progress), segmenter, decoders
        )
        kept = {
            *document.layers,
            *missing,
            *(more for name in missing for more in _BRINGS.get(name, ())),
        }
        return result if kept >= set(result.layers) else result.only(*kept)

    def pipe(
        self, texts: Iterable[Analysable], *, layers: Collection[str] | None = None
    ) -> Iterator[Document]:
        """One Document for each text, in order. It reads a text only when asked for its result."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts: for one, call analyzer(text)")
        self.check_layers(layers)
        return (self(text, layers=layers) for text in texts)

    def check_layers(self, layers: Collection[str] | None) -> list[str]:
        """The layers that are asked for. Raises ModelError if the model lacks one."""
        asked = self.layers if layers is None else [layers] if isinstance(layers, str) else layers
        if unknown := [name for name in asked if name not in self.layers]:
            raise ModelError(
                f"the model has no layer {unknown[0]!r}",
                remedy=f"Choose from: {', '.join(self.layers)}.",
            )
        return list(dict.fromkeys(asked))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_once, self._source

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._folder)


@lru_cache(maxsize=4)
def _load_once(model: str | PathLike[str] | None, threads: int) -> Analyzer:
    return Analyzer(model, threads=threads)


def _as_document(text: Analysable) -> Document:
    if not isinstance(text, str | Document | dict):
        raise TypeError(f"expected a str, a Document or a dict, not {type(text).__name__}")
    document = Document(text) if isinstance(text, str) else text
    document = document if isinstance(document, Document) else from_json(document)
    if len(document.text) > MAX_CHARACTERS:
        raise InputError(
            f"the text has {len(document.text):,} characters, past the limit of {MAX_CHARACTERS:,}",
            remedy="Split it, by chapter for example.",
        )
    return document
