import numpy as np
import pytest

from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.clusters import ClusterDecoder
from discourse_plugins.decoding.mention_edges import MentionEdges
from discourse_plugins.decoding.passages import TrainedLayer
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document


def is_allowed(marked, paired_marks):
    before, mention, after = marked.split("|")
    words = Words(before + mention + after)
    ((first, end),) = words.covering([(len(before), len(before + mention))])
    allowed = MentionEdges(words, paired_marks).allowed(first, len(words), max_width=12)
    return allowed[0, end - first - 1]


@pytest.mark.parametrize(
    ("marked", "by_default", "when_paired"),
    [
        ("It is |Ana'|s van", False, False),
        ("It is |Ana’|s van", False, False),
        ("IT IS |ANA'|S VAN", False, False),
        ("It is Ana'|s van|", False, False),
        ("It is |Ana's| van", True, True),
        ("|Ana|'s late", True, True),
        ("Let|'s| go", True, True),
        ("|the twins'| van", True, True),
        ("le vélo d'|Anne|", True, True),
        ("|the mill (now shut|).", True, False),
        ("|the mill (now shut)|.", True, True),
        ("a lane (by |the mill|)", True, True),
        ("a lane (by |the mill)|", True, False),
        ('He said "|the mill"| twice', True, False),
        ("He said “|the mill|” twice", True, True),
        ("|the “Mill”| shut", True, True),
        ("|die „Mühle“| schloss", True, True),
        ('A 6" nail :) held |the door|', True, True),
    ],
)
def test_a_mention_splits_no_ending_and_no_pair_of_marks(marked, by_default, when_paired):
    assert [is_allowed(marked, paired) for paired in (False, True)] == [by_default, when_paired]


def test_of_two_spans_that_tie_the_one_with_the_whole_ending_is_linked():
    document = Document("Ana's van hit her", edus=[(0, 17)])
    words = Words(document.text)
    scores = np.full((len(words), 3), -50.0)
    scores[0, 1:] = scores[5, 0] = 5

    def antecedents(mention_scores, anaphors):
        return 0 * anaphors[:, None], np.where(anaphors == anaphors[-1], 1.0, -1.0)[:, None]

    networks = {
        "spans": lambda vectors: (scores,),
        "mentions": lambda *arrays: (),
        "antecedents": antecedents,
    }
    layer = TrainedLayer(networks, {"spans_per_word": 1, "max_distance": 8})
    decoders = [ClusterDecoder(layer, words, document)]
    (cluster,) = analyse(document, words, [np.zeros((len(words), 1))], decoders).clusters
    assert [mention.text for mention in cluster] == ["Ana's", "her"]
