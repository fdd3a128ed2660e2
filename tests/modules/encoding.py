"""Texts as the tensors that the windowed embedder takes."""

from functools import cache

from allennlp.data import Batch, Vocabulary

from discourse_plugins.dataset_readers.example import document_instance
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer
from discourse_plugins.structures.document import Document

indexer = cache(WordpieceIndexer)


def tensors(encoder, *texts):
    batch = Batch([document_instance(Document(text), is_gold=False) for text in texts])
    for instance in batch:
        instance["text"].token_indexers = {"tokens": indexer(encoder)}
    batch.index_instances(Vocabulary())
    return batch.as_tensor_dict()["text"]["tokens"]
