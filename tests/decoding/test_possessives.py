import numpy as np

from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.passages import TrainedLayer
from discourse_plugins.decoding.possessives import PossessiveDecoder
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document


def test_the_words_whose_best_tag_is_the_possessive_are_kept():
    document = Document("We lent her her van", edus=[(0, 19)])
    words, scores = Words(document.text), np.eye(3)[[0, 2, 0, 1, 2]]
    layer = TrainedLayer({"tags": lambda vectors: (vectors,)}, {"tags": ["PRP", "PRP$", "X"]})
    result = analyse(document, words, [scores], [PossessiveDecoder(layer, words, document)])
    assert result.possessives == ((12, 15),)
