"""The spaCy component `discourse`. spaCy finds this module through the package's entry point."""

import json
from functools import lru_cache

from spacy.language import Language
from spacy.tokens import Doc, Span

from discourse_plugins import load
from discourse_plugins.formats.json_format import from_json, write_json
from discourse_plugins.structures.block import AUTO
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.source import check_markup
from discourse_plugins.structures.relation_subsets import ALL, RelationSubset
from discourse_plugins.structures.span import Offsets

NAME = "discourse"
# spaCy's own coreference components name their span groups so.
CHAIN_PREFIX = "coref_clusters_"


@Language.factory(
    NAME,
    default_config={"model": None, "layers": None, "markup": AUTO, "relations": ALL, "threads": 1},
    assigns=["doc._.discourse", "doc.spans"],
)
class DiscourseComponent:
    """Puts a Document in `doc._.discourse`, and its EDUs and chains in `doc.spans`.

    Args:
        nlp: The pipeline. spaCy gives it.
        name: The component's name in the pipeline. spaCy gives it.
        model: What `discourse_plugins.load` takes.
        layers: The layers to find, by default all that the model gives.
        markup: How the texts are written: `auto`, `plain`, `lines`, `markdown` or `html`.
        relations: Which PDTB relations to give: `all` or `implicit-in-sentence`.
        threads: The number of cores that one text may use.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: str | None,
        layers: list[str] | None,
        markup: str,
        relations: str,
        threads: int,
    ) -> None:
        check_markup(markup)
        self._analyzer = load(model, threads=threads)
        self._layers = self._analyzer.check_layers(layers)
        self._markup, self._relations = markup, RelationSubset(relations).name

    def __call__(self, doc: Doc) -> Doc:
        """Analyse the text of a `doc`, and return that same `doc`."""
        document = self._analyzer(
            doc.text, layers=self._layers, markup=self._markup, relations=self._relations
        )
        # spaCy serialises a Doc with msgpack, also between processes, and that takes no objects.
        doc.user_data[NAME] = write_json(document)
        if document.has("edus"):
            doc.spans["edus"] = [_on_tokens(doc, edu) for edu in document.edus]
        for number, chain in enumerate(document.clusters, 1):
            doc.spans[f"{CHAIN_PREFIX}{number}"] = [_on_tokens(doc, each) for each in chain]
        return doc


def _on_tokens(doc: Doc, span: Offsets) -> Span:
    """The tokens that a span of characters touches. spaCy's tokens are not the model's words."""
    return doc.char_span(*span, alignment_mode="expand")


def _document_of(doc: Doc) -> Document | None:
    return _read(doc.user_data[NAME]) if NAME in doc.user_data else None


# Code that loops over a Doc asks for `doc._.discourse` many times.
@lru_cache(maxsize=4)
def _read(line: str) -> Document:
    return from_json(json.loads(line))


Doc.set_extension(NAME, getter=_document_of, force=True)
