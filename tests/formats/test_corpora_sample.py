"""The sample keeps what fixtures/README.md promises, since every top-level config relies on it."""

from collections import Counter
from pathlib import Path

import pytest

from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.structures.constituency import check_parse, read_parse
from discourse_plugins.structures.intra_sentential import intra_sentential
from discourse_plugins.structures.relation_classes import GUM_CLASSES
from discourse_plugins.structures.relation_subsets import sentence_index

SAMPLE = Path(__file__).parents[2] / "fixtures" / "sample"


def read(name):
    return list(read_corpus(SAMPLE / f"{name}.jsonl"))


def senses(documents):
    return {relation.sense for each in documents for relation in intra_sentential(each)}


@pytest.mark.parametrize("split, size", [("train", 12), ("dev", 3), ("test", 3)])
def test_every_text_has_every_layer(split, size):
    documents = read(split)
    assert len(documents) == size
    for document in documents:
        assert len(document.rst) == len(document.edus) - 1
        assert min(map(len, document.clusters)) > 1
        assert intra_sentential(document)
        for sentence, tree in zip(document.sentences, document.parses, strict=True):
            words = [w.text for w in document.words if sentence.start <= w.start < sentence.end]
            check_parse(read_parse(tree), words)


def test_training_has_every_label_that_dev_and_test_have():
    train, held_out = read("train"), read("dev") + read("test")
    assert {node.relation for each in train for node in each.rst} == set(GUM_CLASSES)
    assert {node.relation for each in held_out for node in each.rst} <= set(GUM_CLASSES)
    assert senses(held_out) <= senses(train)


def test_training_has_the_hard_kinds_of_relation():
    counts, sentences, relations = Counter(), Counter(), []
    for document in read("train"):
        for relation in intra_sentential(document, counts=counts):
            sentences[document.id, sentence_index(document.sentences, relation)] += 1
            relations.append(relation)
    assert counts["linked to an explicit relation"] == 1
    assert max(sentences.values()) == 2
    assert any(len(relation.arg1) > 1 for relation in relations)
    assert any(relation.type == "AltLex" for relation in relations)


def test_prediction_inputs():
    assert [document.layers for document in read("edus")] == [("edus",)] * 3
    assert [document.layers for document in read("texts")] == [()] * 3
