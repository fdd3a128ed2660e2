import pytest
import torch
from allennlp.data import Vocabulary

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.modules.heads.rst import RstHead
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.fine_labels import finest_labels, with_fine_labels
from discourse_plugins.structures.relation_classes import coarsened, gum_class, is_in_class
from discourse_plugins.structures.tree import RstNode

FINE = ["causal-cause", "joint-list", "causal-result", "same-unit", "joint-sequence"]


def chain(labels):
    count = len(labels) + 1
    nodes = [RstNode((i, count), i + 1, "NN", label) for i, label in enumerate(labels)]
    edus = [(3 * i, 3 * i + 2) for i in range(count)]
    return Document("ab " * count, edus=edus, rst=coarsened(nodes, gum_class))


def test_a_class_keeps_its_fine_label_through_json():
    document = from_json(to_json(chain(FINE)))
    assert [node.relation for node in document.rst][:3] == ["causal", "joint", "causal"]
    assert finest_labels(document) == FINE
    assert [node.relation for node in with_fine_labels(document).rst] == FINE


def test_a_class_is_not_its_own_fine_label():
    assert [node.fine_relation for node in chain(["causal", "same-unit"]).rst] == [
        None,
        "same-unit",
    ]
    assert is_in_class("consequence-s", "Cause")
    assert not is_in_class("causal-cause", "causal-cause")


@pytest.mark.parametrize("seed", range(5))
def test_a_predicted_fine_label_is_the_best_of_its_class(seed):
    torch.manual_seed(seed)
    instance = CorpusReader().gold_instance(chain(FINE))
    instance["text"].token_indexers = {}
    example, vocab = instance["examples"].metadata, Vocabulary.from_instances([instance])
    head = RstHead(vocab, 8, fine_label_weight=1).eval()
    favourites = {"causal": "causal-result", "joint": "joint-list", "same-unit": "same-unit"}
    for label in favourites.values():
        head.fine_scorer.bias.data[vocab.get_token_index(label, "rst_fine_labels")] += 50
    vectors, given = torch.randn(len(example.words), 8), example.document.only("edus", "sentences")
    decoder = head.decoder(vectors, example.words, given)
    nodes = analyse(given, example.words, [vectors.numpy()], [decoder]).rst
    assert [node.fine_relation for node in nodes] == [favourites[node.relation] for node in nodes]
