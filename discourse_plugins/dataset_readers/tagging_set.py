"""The tagging set of Zhao and Webber (2021), and how it is batched."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from allennlp.common.checks import ConfigurationError
from allennlp.data import BatchSampler, DatasetReader, Instance
from allennlp.data.fields import MetadataField, TensorField
from allennlp.data.samplers import BucketBatchSampler

from discourse_plugins.dataset_readers.itemised import ItemisedDocument, ItemReader, text_fields
from discourse_plugins.decoding.bio import OUTSIDE, arguments_to_tags
from discourse_plugins.decoding.candidates import by_sentence
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE
from discourse_plugins.structures.span import Span


@DatasetReader.register("argument_tagging")
class TaggingSetReader(ItemReader):
    """Gives a sentence once for each of its relations, with that relation's arguments as BIO tags.

    A sentence with no relation is given once, with every word tagged O.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if self.subset.name != IMPLICIT_IN_SENTENCE:
            raise ConfigurationError(
                f"the tagger finds only the subset {IMPLICIT_IN_SENTENCE}, not {self.subset.name}"
            )

    def itemise_gold(self, gold: Document, given: Document) -> ItemisedDocument:
        relations = by_sentence(given.replace(relations=self.subset(gold)))
        items = [
            Instance({**fields, "tags": _tags(words, sentence, relation)})
            for number, (sentence, words, fields) in enumerate(self._sentences(given))
            for relation in relations.get(number) or [Relation("", (), ())]
        ]
        return ItemisedDocument(given, items, gold)

    def itemise(self, document: Document) -> ItemisedDocument:
        if document.has("relations"):
            return ItemisedDocument(document, [])
        items = [Instance(fields) for *_, fields in self._sentences(document)]
        return ItemisedDocument(document, items)

    def holds_relation(self, item: Instance) -> bool:
        return _holds_relation(item)

    def _sentences(self, document: Document) -> Iterator[tuple[Span, Words, dict[str, Any]]]:
        trees = self.trees_of(document)
        for number, sentence in enumerate(document.sentences):
            words, tree = Words(sentence.text), trees[number] if trees else None
            fields = text_fields(words, tree)
            offsets = sentence.start + np.stack([words.starts, words.ends], axis=1)
            fields["offsets"] = MetadataField(offsets)
            if tree:
                fields["preterminals"] = TensorField(tree.preterminals_at(offsets[:, 0]))
            yield sentence, words, fields


def _tags(words: Words, sentence: Span, relation: Relation) -> TensorField:
    arg1, arg2 = (
        words.covering([(start - sentence.start, end - sentence.start) for start, end in argument])
        for argument in (relation.arg1, relation.arg2)
    )
    return TensorField(arguments_to_tags(len(words), arg1.tolist(), arg2.tolist()))


def _holds_relation(item: Instance) -> bool:
    return bool((item["tags"].tensor != OUTSIDE).any())


@BatchSampler.register("sampled_sentences")
class SentenceSampler(BucketBatchSampler):
    """Batches sentences by length. Each epoch takes a new sample of those with no relation.

    # Parameters

    batch_size : `int`
    empty_share : `float`, optional (default = `1.0`)
        The share of the sentences with no relation that each epoch takes.
    """

    def __init__(self, batch_size: int, empty_share: float = 1.0) -> None:
        super().__init__(batch_size, sorting_keys=["text"])
        if not 0 <= empty_share <= 1:
            raise ConfigurationError(f"empty_share must be from 0 to 1, not {empty_share}")
        self._empty_share = empty_share

    def get_batch_indices(self, instances: Sequence[Instance]) -> Iterable[list[int]]:
        full, empty, wanted = self._sort(instances)
        drawn = full + random.sample(empty, wanted)
        for batch in super().get_batch_indices([instances[index] for index in drawn]):
            yield [drawn[place] for place in batch]

    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        full, _, wanted = self._sort(instances)
        return math.ceil((len(full) + wanted) / self.batch_size)

    def _sort(self, instances: Sequence[Instance]) -> tuple[list[int], list[int], int]:
        """The sentences with a relation, those without, and how many of the latter to draw."""
        if not all("tags" in instance for instance in instances):
            raise ConfigurationError(
                "sampled_sentences needs the argument_tagging reader: "
                "set its `whole_documents` to false"
            )
        holds = np.array([_holds_relation(instance) for instance in instances])
        full, empty = np.flatnonzero(holds).tolist(), np.flatnonzero(~holds).tolist()
        return full, empty, round(self._empty_share * len(empty))
