"""What a sense classifier learns from: pairs of arguments, each with its sense."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField

from discourse_plugins.dataset_readers.itemised import ItemisedDocument, ItemReader, text_fields
from discourse_plugins.errors import DocumentError
from discourse_plugins.inputs.parse_trees import LinearTree
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.relations import SENSE_LABELS
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import sentence_index
from discourse_plugins.structures.span import Span
from discourse_plugins.structures.unit_pair import FORWARD, UnitPair


class SenseField(MetadataField):
    """A sense by name. A LabelField would fail on one that training never saw."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        if self.metadata:
            counter[SENSE_LABELS][self.metadata] += 1


@DatasetReader.register("relation_senses")
class SenseSetReader(ItemReader):
    """Each relation's Arg1 and Arg2, and its first sense at Level 2.

    From a .rels file it takes each row's two units, their direction, and the label in full.
    """

    def is_annotated(self, document: Document) -> bool:
        return document.has("unit_pairs") or super().is_annotated(document)

    def itemise_gold(self, gold: Document, given: Document) -> ItemisedDocument:
        if gold.has("unit_pairs"):
            senses = [pair.label for pair in gold.unit_pairs]
            given = given.replace(unit_pairs=[replace(one, label=None) for one in gold.unit_pairs])
        else:
            relations = self.subset(gold)
            senses = [relation.sense for relation in relations]
            bare = [Relation(relation.type, relation.arg1, relation.arg2) for relation in relations]
            given = given.replace(relations=bare)
        itemised = self.itemise(given)
        for item, sense in zip(itemised.items, senses, strict=True):
            item.add_field("senses", SenseField(sense))
        itemised.gold = gold
        return itemised

    def itemise(self, document: Document) -> ItemisedDocument:
        """One item for each pair of units that has no label yet.

        A document without `unit_pairs` gives one for each relation of the subset that has both
        arguments and no sense yet.
        """
        if document.has("unit_pairs"):
            if self._trees:
                raise DocumentError(
                    "this model reads parse trees, and a .rels file has none",
                    remedy="Use a model without trees.",
                )
            pairs = enumerate(document.unit_pairs)
            return ItemisedDocument(
                document, [_item(at, *_marked(pair)) for at, pair in pairs if not pair.label]
            )
        if not document.has("relations"):
            raise DocumentError(
                "a sense classifier labels given arguments, and the document has none",
                remedy='Give "relations" with "type", "arg1" and "arg2", or use the pipeline.',
            )
        trees = self.trees_of(document)
        items = []
        for number, relation in enumerate(document.relations):
            if relation.sense or not (
                self.subset.admits(relation) and relation.arg1 and relation.arg2
            ):
                continue
            tree = trees[_sentence(document, number)] if trees else None
            items.append(_item(number, _text(relation.arg1), _text(relation.arg2), tree))
        return ItemisedDocument(document, items)

    def holds_relation(self, item: Instance) -> bool:
        return item["senses"].metadata is not None


def _item(number: int, arg1: str, arg2: str, tree: LinearTree | None = None) -> Instance:
    words = Words(f"{arg1} {arg2}")
    fields = text_fields(words, tree)
    fields["arg1_lengths"] = MetadataField(int(np.searchsorted(words.starts, len(arg1))))
    fields["numbers"] = MetadataField(number)
    return Instance(fields)


def _text(argument: Iterable[Span]) -> str:
    return " ".join(piece.text for piece in sorted(argument))


def _marked(pair: UnitPair) -> tuple[str, str]:
    """The units in text order. An arrow on the dependent one shows the model the direction."""
    unit1, unit2 = _text(pair.unit1), _text(pair.unit2)
    return (f"> {unit1} >", unit2) if pair.direction == FORWARD else (unit1, f"< {unit2} <")


def _sentence(document: Document, number: int) -> int:
    sentence = sentence_index(document.sentences, document.relations[number])
    if sentence is None:
        raise DocumentError(
            f"relation {number + 1} is not inside one sentence, so it has no parse tree",
            remedy="Leave it out, or use a model without trees.",
        )
    return sentence
