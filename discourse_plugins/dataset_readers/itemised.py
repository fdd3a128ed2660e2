"""Readers whose items are smaller than a document: sentences, or pairs of arguments.

A model learns from shuffled items. It is scored, and predicts, a whole document at a time, so
that every gold relation counts once however many items its sentence makes.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from allennlp.data import Field, Instance, Token
from allennlp.data.fields import MetadataField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from discourse_plugins.dataset_readers.relations import RelationReader
from discourse_plugins.dataset_readers.sentences import with_sentences
from discourse_plugins.errors import InputError, located
from discourse_plugins.inputs.parse_trees import LinearTree, linear_trees
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.wordpiece_indexer import DocumentTokens
from discourse_plugins.structures.document import Document

TREE_TOKENS = "tree_tokens"


@dataclass(eq=False)
class ItemisedDocument:
    """`given` is what the model may see and adds to. It is scored if there is a `gold`."""

    given: Document
    items: list[Instance]
    gold: Document | None = None
    is_filler: bool = False


class ItemisedField(MetadataField):
    """Passes a document's items to the model, which batches them itself."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        for item in self.metadata.items:
            item.count_vocab_items(counter)

    def __len__(self) -> int:
        return len(self.metadata.items)

    def __str__(self) -> str:
        return repr(self.metadata.given)


class ItemReader(RelationReader):
    """Takes `subset`, `keep_linked` and the settings of `discourse_corpus` too.

    # Parameters

    trees : `bool`, optional (default = `False`)
        Give each item its sentence's parse tree.
    whole_documents : `bool`, optional (default = `True`)
        One Instance a document, for scoring and prediction. For training, set it to false:
        each item is then an Instance.
    """

    def __init__(self, trees: bool = False, whole_documents: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._trees = trees
        self._whole_documents = whole_documents
        self._tree_indexers = {"tokens": SingleIdTokenIndexer(TREE_TOKENS)}

    def itemise_gold(self, gold: Document, given: Document) -> ItemisedDocument:
        """Items with their targets. `given` has the gold sentences, and trees if they are read."""
        raise NotImplementedError

    def itemise(self, document: Document) -> ItemisedDocument:
        """The items of a user's input, which has sentences."""
        raise NotImplementedError

    def is_annotated(self, document: Document) -> bool:
        """Whether a corpus's document has the layer that is learnt."""
        return document.has("relations")

    def holds_relation(self, item: Instance) -> bool:
        return True

    def trees_of(self, document: Document) -> list[LinearTree] | None:
        return linear_trees(document) if self._trees else None

    def _read(self, file_path: str) -> Iterable[Instance]:
        documents = self.documents(file_path)
        if self._whole_documents:
            for document, is_filler in self.shard(documents):
                itemised = self._from_corpus(document, file_path)
                itemised.is_filler = is_filler
                yield Instance({"documents": ItemisedField(itemised)})
            return
        labelled = filter(self.is_annotated, documents)
        items = [item for one in labelled for item in self._from_corpus(one, file_path).items]
        full = [item for item in items if self.holds_relation(item)]
        if not full:
            raise InputError(
                f"there is no {self.subset.noun} to learn from",
                remedy='Give documents whose "relations" have both arguments and a sense. '
                "The log says why any were left out.",
                file=file_path,
            )
        # Items with and without a relation are sharded separately. The sampler drops some of
        # the latter, and each worker must still have the same number of batches.
        for group in (full, [item for item in items if not self.holds_relation(item)]):
            yield from (item for item, _ in self.shard(group))

    def text_to_instance(self, document: Document) -> Instance:
        with located(f"document {document.id!r}" if document.id else None):
            return Instance(
                {"documents": ItemisedField(self.itemise(with_sentences(document, self.language)))}
            )

    def apply_token_indexers(self, instance: Instance) -> None:
        for item in instance["documents"].metadata.items if "documents" in instance else [instance]:
            item["text"].token_indexers = self.token_indexers
            if "tree" in item:
                item["tree"].token_indexers = self._tree_indexers

    def _from_corpus(self, document: Document, path: str) -> ItemisedDocument:
        gold = with_sentences(document, self.language)
        given = gold.only("sentences", *(("words", "parses") if self._trees else ()))
        with located(f"{path} ({document.id})"):
            return self.itemise_gold(gold, given)


def text_fields(words: Words, tree: LinearTree | None) -> dict[str, Field]:
    fields = {"text": TextField(DocumentTokens(words, Document(words.text)))}
    if tree:
        fields["tree"] = TextField([Token(token) for token in tree.tokens])
    return fields
