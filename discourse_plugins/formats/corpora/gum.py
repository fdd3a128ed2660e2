"""GUM in its release layout, with every layer moved onto the original text."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from discourse_plugins.errors import DocumentError, FormatError, InputError, located
from discourse_plugins.formats.conll import read_conll
from discourse_plugins.formats.conllu_entities import DECLARATION_KEY, read_entities
from discourse_plugins.formats.conllu_rows import all_rows, read_sentences, split_documents
from discourse_plugins.formats.corpora.alignment import WordAlignment, spaced_words
from discourse_plugins.formats.corpora.conllu import treebank_layers
from discourse_plugins.formats.corpora.gum_blocks import gum_blocks
from discourse_plugins.formats.corpora.splits import ALL, Layout, first_holding
from discourse_plugins.formats.dis import read_dis
from discourse_plugins.formats.notes import ignore
from discourse_plugins.formats.pdtb import read_pdtb
from discourse_plugins.formats.text import AnyPath, read_text
from discourse_plugins.structures.constituency import check_parse, read_parses
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation, is_explicit
from discourse_plugins.structures.relation_classes import coarsened, gum_class
from discourse_plugins.structures.relation_subsets import senses_of, with_senses
from discourse_plugins.structures.span import Span, spans_of

logger = logging.getLogger(__name__)

GUM = Layout(
    "GUM",
    expected="GUM's splits.md and dep/",
    find=lambda folder: first_holding(folder, ["."], "splits.md", "dep"),
    splits=("train", "dev", "test", "test2"),
)
LAYERS = (
    *("sentences", "words", "word_tags", "mentions", "parses"),
    *("edus", "rst", "annotated_rst", "clusters", "relations"),
)
# Blocks are read only on request, because a model reads any blocks that a document has.
OPTIONAL_LAYERS = ("blocks",)


def read_gum(
    path: AnyPath, *, layers: Collection[str] | None = None, encoding: str = "utf-8"
) -> Iterator[Document]:
    """The documents of `$GUM/train`, `dev`, `test`, `test2` or `all`, in splits.md's order.

    `layers` names the Document layers to read, by default all of `LAYERS`; the files of the
    others are not opened. Sentences and words always come, and a tree brings its EDUs.
    `blocks`, which has the speakers too, comes only where it is named.
    """
    wanted = {"sentences", "words", *(LAYERS if layers is None else layers)}
    if unknown := sorted(wanted - {*LAYERS, *OPTIONAL_LAYERS}):
        raise InputError(
            f"GUM has no layer {unknown[0]!r}",
            remedy=f"Choose from: {', '.join((*LAYERS, *OPTIONAL_LAYERS))}.",
        )
    if "annotated_rst" in wanted:
        wanted.add("rst")
    if "rst" in wanted:
        wanted.add("edus")
    root, split = GUM.locate(path)
    names = _names(root, split, encoding)
    readable = [name for name in names if not name.startswith("GUM_reddit_")]
    if masked := len(names) - len(readable):
        logger.info("Skipping %d Reddit documents of GUM: their words are masked.", masked)
    return (_document(root, name, wanted, encoding) for name in readable)


def _names(root: Path, split: str, encoding: str) -> list[str]:
    listed: dict[str, list[str]] = {}
    section: list[str] = []
    for line in read_text(root / "splits.md", encoding).splitlines():
        match line.split():
            case ["##", heading]:
                section = listed.setdefault(heading.lower(), [])
            case ["*" | "-", name]:
                section.append(name)
    # test2 is a corpus of its own, GENTLE, which many copies of GUM leave out.
    if not any((root / "dep" / f"{name}.conllu").exists() for name in listed.get("test2", ())):
        listed.pop("test2", None)
    names = [name for part in GUM.splits if split in (part, ALL) for name in listed.get(part, ())]
    if not names:
        raise GUM.empty(root, split)
    return names


@dataclass(frozen=True)
class _Base:
    """What the CoNLL-U file gives, which every other layer's file must agree with."""

    name: str
    words: tuple[Span, ...]
    sentences: tuple[Span, ...]

    def alignment(self, copy: list[Span]) -> WordAlignment:
        return WordAlignment(copy, self.words, f"dep/{self.name}.conllu")


def _document(root: Path, name: str, wanted: set[str], encoding: str) -> Document:
    def read(file: str, reader: Callable[..., Any], *arguments: Any) -> Any:
        with located(root / file):
            return reader(read_text(root / file, encoding), *arguments)

    text, layers = read(f"dep/{name}.conllu", _treebank, name, wanted)
    base = _Base(name, spans_of(text, layers["words"]), spans_of(text, layers["sentences"]))
    if "edus" in wanted:
        layers |= read(f"rst/lisp_nary/{name}.dis", _tree, base)
    if "clusters" in wanted:
        layers["clusters"] = read(f"coref/ontogum/conll/{name}.conll", _clusters, base)
    if "relations" in wanted:
        raw, alignment = read(
            f"rst/gdtb/pdtb/raw/00/{name}", lambda raw: (raw, base.alignment(spaced_words(raw)))
        )
        layers["relations"] = read(f"rst/gdtb/pdtb/gold/00/{name}", _relations, raw, alignment)
    if "parses" in wanted:
        layers["parses"] = read(f"const/{name}.ptb", _parses, base)
    with located(root / "dep" / f"{name}.conllu"):
        return Document(text, name, **{layer: layers[layer] for layer in wanted})


def _treebank(source: str, name: str, wanted: set[str]) -> tuple[str, dict[str, Any]]:
    sentences = read_sentences(line for _, lines in split_documents(source) for line in lines)
    if not sentences:
        raise FormatError("the file has no words")
    text, layers = treebank_layers(sentences)
    if "blocks" in wanted:
        # In fiction a speaker is a character whom the narrator quotes, and takes no turn.
        has_turns = not name.startswith("GUM_fiction_")
        layers["blocks"] = gum_blocks(sentences, layers["sentences"], has_turns)
    if "mentions" in wanted:
        declaration = sentences[0].comment(DECLARATION_KEY)
        entities = read_entities(all_rows(sentences), layers["words"], declaration, ignore)
        layers["mentions"] = sorted({mention for mentions in entities for mention in mentions})
    return text, layers


def _tree(source: str, base: _Base) -> dict[str, Any]:
    tree = read_dis(source, base.name)
    return {
        "edus": base.alignment(spaced_words(tree.text)).move(tree.edus),
        "rst": coarsened(tree.rst, gum_class),
        "annotated_rst": tree.annotated_rst,
    }


def _clusters(source: str, base: _Base) -> list[tuple[Span, ...]]:
    documents = list(read_conll(source, base.name))
    if len(documents) != 1:
        raise FormatError(f"the file holds {len(documents)} documents, not one")
    alignment = base.alignment(list(documents[0].words))
    return [alignment.move(cluster) for cluster in documents[0].clusters]


def _relations(source: str, raw: str, alignment: WordAlignment) -> list[Relation]:
    return _merged(
        replace(
            relation,
            arg1=alignment.move(relation.arg1),
            arg2=alignment.move(relation.arg2),
            connective=alignment.move(relation.connective),
            # These count characters of the tokenised copy, and would mislead.
            details={
                key: value
                for key, value in relation.details.items()
                if key != "offset" and not key.endswith("_spans")
            },
        )
        for relation in read_pdtb(source, raw, "").relations
    )


def _merged(relations: Iterable[Relation]) -> list[Relation]:
    """GDTB writes a relation with two senses as two rows."""
    merged: dict[object, Relation] = {}
    for relation in relations:
        connective = relation.connective if is_explicit(relation.type) else ()
        key = relation.type, relation.arg1, relation.arg2, connective
        first = merged.get(key, relation)
        merged[key] = with_senses(first, [*senses_of(first), *senses_of(relation)])
    return list(merged.values())


def _parses(source: str, base: _Base) -> list[str]:
    parses = list(read_parses(source))
    words = iter(base.words)
    for number, (parse, sentence) in enumerate(zip(parses, base.sentences, strict=False), 1):
        own_words = []
        for word in words:
            own_words.append(word.text)
            if word.end == sentence.end:
                break
        check_parse(parse, own_words, f"sentence {number} of dep/{base.name}.conllu")
    if len(parses) != len(base.sentences):
        raise DocumentError(
            f"{len(parses)} trees for the {len(base.sentences)} sentences of dep/{base.name}.conllu"
        )
    return [str(parse) for parse in parses]
