"""Raw text in, a Document out, with no torch."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

import numpy as np

from discourse_plugins.decoding.analysis import analyse, without_empty_layers
from discourse_plugins.decoding.calibration import calibrated
from discourse_plugins.decoding.segments import check_borrowed_segmenter
from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.inputs.languages import is_plainly_foreign
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.encoder import Encoder, Progress
from discourse_plugins.runtime.locate import locate
from discourse_plugins.runtime.manifest import decoder_class
from discourse_plugins.runtime.model_folder import ModelFolder
from discourse_plugins.structures.annotated_tree import DeclaredRelation
from discourse_plugins.structures.block import AUTO
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.layers.source import check_markup
from discourse_plugins.structures.relation_subsets import ALL, RelationSubset

MAX_CHARACTERS = 10_000_000

# A text, a Document, or a document's JSON such as {"edus": [...]}.
Analysable = str | Document | Mapping[str, Any]


class Analyzer:
    """`analyzer(text)` gives a Document, and `analyzer.pipe(texts)` streams many.

    `layers` names what the model gives, `labels` has each layer's labels by their kind, and
    `language` is the code of the language that it was trained on.

    A pickle holds only the model's name, so each process loads the model for itself, once.
    """

    def __init__(self, model: str | PathLike[str] | None = None, *, threads: int = 1) -> None:
        self._folder = ModelFolder(locate(model))
        self._threads = threads
        self._cores: Callable[[], int] = lambda: threads
        # A shipped model and a hub's may lie in other folders on another machine.
        is_local = model is not None and os.path.isdir(model)
        self._source = self._folder.path if is_local else model
        manifest = self._folder.manifest
        entries = manifest["layers"]
        self._decoders = {name: decoder_class(each["decoder"]) for name, each in entries.items()}
        # For each layer that the model gives, the manifest's entry that gives it.
        self._providers = {
            layer: name for name, decoder in self._decoders.items() for layer in decoder.provides
        }
        self.layers = tuple(layer for layer in LAYERS if layer in self._providers)
        self.language: str = manifest["language"]
        self.labels: dict[str, dict[str, list[str]]] = {
            name: entry["labels"] for name, entry in entries.items()
        }

    @property
    def inventory(self) -> list[DeclaredRelation]:
        """Every RST relation that the model can give, as a tree editor declares them."""
        entries = {
            (label, nuclearity == "NN")
            for nuclearity, labels in self.labels.get("rst", {}).items()
            for label in labels
        }
        return [DeclaredRelation(*entry) for entry in sorted(entries)]

    @property
    def fingerprint(self) -> str:
        """A digest that differs between any two models, wherever their folders lie."""
        manifest = json.dumps(self._folder.manifest, sort_keys=True)
        return hashlib.sha256(manifest.encode()).hexdigest()

    def __call__(
        self,
        text: Analysable,
        *,
        layers: Collection[str] | None = None,
        markup: str = AUTO,
        relations: str = ALL,
        progress: Progress | None = None,
    ) -> Document:
        """Analyse one text. A layer that it has already is kept.

        Args:
            text: A string, a Document, or a document's JSON as a dict or any other mapping.
            layers: The layers to add, by default all that the model gives.
            markup: How to read a text that names no markup of its own: `auto`, `plain`, `lines`,
                `markdown` or `html`.
            relations: Which PDTB relations to give: `all` that the model finds, or only those
                that are `implicit-in-sentence`.
            progress: Told from time to time how many more characters have been read.

        Returns:
            The text as it was given, with its blocks and the new layers.
        """
        document, subset = _as_document(text, markup), RelationSubset(relations)
        missing = [name for name in self.check_layers(layers) if not document.has(name)]
        if not missing:
            return document
        prose = Prose(document)
        result = self._analysed(prose.document, missing, progress and _in_source(progress, prose))
        if "relations" in missing and subset.name != ALL:
            result = result.replace(relations=subset(result))
        return prose.restore(result)

    def pipe(
        self,
        texts: Iterable[Analysable],
        *,
        layers: Collection[str] | None = None,
        markup: str = AUTO,
        relations: str = ALL,
    ) -> Iterator[Document]:
        """One Document for each text, in order. It reads a text only when asked for its result.

        `layers`, `markup` and `relations` are as in a call on one text.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts: for one, call analyzer(text)")
        self.check_layers(layers)
        check_markup(markup)
        subset = RelationSubset(relations)
        return (self(text, layers=layers, markup=markup, relations=subset.name) for text in texts)

    def is_foreign(self, text: Analysable) -> bool:
        """Whether the prose of `text` is plainly not in the model's language.

        A short or a mixed text never is. Such a text can be analysed, but the result means little.
        """
        return is_plainly_foreign(Prose(_as_document(text, AUTO)).document.text, self.language)

    def share_cores(self, cores: Callable[[], int]) -> None:
        """Let a text use as many cores as `cores` gives. It is asked often during a long one."""
        self._cores = cores

    def check_layers(self, layers: Collection[str] | None) -> list[str]:
        """The layers that are asked for. Raises ModelError if the model lacks one."""
        asked = self.layers if layers is None else [layers] if isinstance(layers, str) else layers
        if unknown := [name for name in asked if name not in self.layers]:
            raise ModelError(
                f"the model has no layer {unknown[0]!r}",
                remedy=f"Choose from: {', '.join(self.layers)}.",
            )
        return list(dict.fromkeys(asked))

    def _analysed(
        self, document: Document, missing: Sequence[str], progress: Progress | None
    ) -> Document:
        companions = [more for name in missing for more in LAYERS[name].comes_with]
        lacking = [name for name in companions if not document.has(name)]
        entries = self._entries_for([*missing, *lacking], document)
        required = {layer for name in entries for layer in self._decoders[name].requires}
        if "edus" in required and "edus" not in self.layers and not document.has("edus"):
            document = self._with_borrowed_edus(document)
        words = Words(document.text)
        decoders = [
            self._decoders[name](self._folder.layer(name), words, document) for name in entries
        ]
        result = analyse(document, words, self._word_vectors(words, document, progress), decoders)
        fitted = self._folder.manifest.get("calibration", {})
        result = calibrated(result, {name: fitted[name] for name in missing if name in fitted})
        kept = {*document.layers, *missing, *companions}
        return result if kept >= set(result.layers) else result.only(*kept)

    def _word_vectors(
        self, words: Words, document: Document, progress: Progress | None
    ) -> Iterator[np.ndarray]:
        return self._encoder(words, document, progress, self._cores)

    def _entries_for(self, missing: Sequence[str], document: Document) -> list[str]:
        """The decoders that give these layers, and those that they require in turn."""
        # Passages end at the segmenter's sentences, so it runs whichever layers are asked for.
        wanted, entries = ["edus", *missing], []
        while wanted:
            name = self._providers.get(wanted.pop())
            if name and name not in entries:
                entries.append(name)
                wanted += (each for each in self._decoders[name].requires if not document.has(each))
        return entries

    def _with_borrowed_edus(self, document: Document) -> Document:
        bundled = _load_once(None, self._threads)
        check_borrowed_segmenter(self.language, bundled.language)
        return bundled(document, layers=["edus"])

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_once, (self._source, self._threads)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._folder, self._threads)


@lru_cache(maxsize=4)
def _load_once(model: str | PathLike[str] | None, threads: int) -> Analyzer:
    return Analyzer(model, threads=threads)


def _in_source(progress: Progress, prose: Prose) -> Progress:
    """Takes counts of the prose's characters, and passes on counts of the user's."""
    done = 0

    def report(more: int) -> None:
        nonlocal done
        progress(prose.source_length(done + more) - prose.source_length(done))
        done += more

    return report


def _as_document(text: Analysable, markup: str) -> Document:
    check_markup(markup)
    if not isinstance(text, str | Document | Mapping):
        raise TypeError(f"expected a str, a Document or a dict, not {type(text).__name__}")
    document = Document(text) if isinstance(text, str) else text
    document = document if isinstance(document, Document) else from_json(document)
    if len(document.text) > MAX_CHARACTERS:
        raise InputError(
            f"the text has {len(document.text):,} characters, past the limit of {MAX_CHARACTERS:,}",
            remedy="Split it, by chapter for example.",
        )
    if markup != AUTO and document.markup in ("", AUTO):
        document = document.replace(markup=markup)
    return without_empty_layers(document)
