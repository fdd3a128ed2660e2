"""The sense set of Zhao and Webber (2021)."""

import numpy as np
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField

from discourse_plugins.dataset_readers.itemised import ItemisedDocument, ItemReader, text_fields
from discourse_plugins.errors import DocumentError
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.relations import SENSE_LABELS
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import sentence_index


class SenseField(MetadataField):
    """A sense by name. A LabelField would fail on one that training never saw."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        if self.metadata:
            counter[SENSE_LABELS][self.metadata] += 1


@DatasetReader.register("relation_senses")
class SenseSetReader(ItemReader):
    """Each relation's Arg1 and Arg2, and its first sense at Level 2."""

    def itemise_gold(self, gold: Document, given: Document) -> ItemisedDocument:
        relations = self.subset(gold)
        bare = [Relation(relation.type, relation.arg1, relation.arg2) for relation in relations]
        itemised = self.itemise(given.replace(relations=bare))
        for item, relation in zip(itemised.items, relations, strict=True):
            item.add_field("senses", SenseField(relation.sense))
        itemised.gold = gold
        return itemised

    def itemise(self, document: Document) -> ItemisedDocument:
        """One item for each relation of the subset that has both arguments and no sense yet."""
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
            arg1, arg2 = (
                " ".join(piece.text for piece in sorted(argument))
                for argument in (relation.arg1, relation.arg2)
            )
            words = Words(f"{arg1} {arg2}")
            fields = text_fields(words, trees[_sentence(document, number)] if trees else None)
            fields["arg1_lengths"] = MetadataField(int(np.searchsorted(words.starts, len(arg1))))
            fields["numbers"] = MetadataField(number)
            items.append(Instance(fields))
        return ItemisedDocument(document, items)

    def holds_relation(self, item: Instance) -> bool:
        return item["senses"].metadata is not None


def _sentence(document: Document, number: int) -> int:
    sentence = sentence_index(document.sentences, document.relations[number])
    if sentence is None:
        raise DocumentError(
            f"relation {number + 1} is not inside one sentence, so it has no parse tree",
            remedy="Leave it out, or use a model without trees.",
        )
    return sentence
