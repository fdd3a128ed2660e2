"""The decoders on random or planted scores, with no trained network."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.decoding import segments
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.clause_relations import (
    ARG1,
    ARG2,
    OUTSIDE,
    RelationDecoder,
    best_roles,
)
from discourse_plugins.decoding.clusters import ClusterDecoder, best_spans
from discourse_plugins.decoding.passages import TrainedLayer, softmax
from discourse_plugins.decoding.trees import parse
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import check_tree, roots

seeds = st.integers(0, 2**32 - 1)
# A word's vector is its three boundary scores.
SEGMENTER = TrainedLayer({"boundaries": lambda vectors: (vectors[1:],)})


@given(st.integers(1, 40), seeds, st.booleans())
def test_any_scores_give_one_tree_with_labels_that_fit(edu_count, seed, pool_reduces):
    random = np.random.default_rng(seed)
    settings = {
        "labels": ["joint", "cause", "attribution"],
        "labels_by_nuclearity": [[0], [1], [1, 2]],
        "pool_reduces": pool_reduces,
    }
    nodes = parse(edu_count, lambda state: 30 * random.normal(size=7), settings)
    check_tree(nodes, edu_count)
    assert roots(nodes, edu_count) == [(0, edu_count)]
    fitting = {"NN": {"joint"}, "NS": {"cause"}, "SN": {"cause", "attribution"}}
    assert all(node.relation in fitting[node.nuclearity] for node in nodes)
    assert all(0 <= node.confidence <= 1 for node in nodes)


@pytest.mark.parametrize(("pool_reduces", "split"), [(False, 1), (True, 2)])
def test_pooled_reduces_outvote_a_shift(pool_reduces, split):
    settings = {"labels": ["x"], "labels_by_nuclearity": [[0]] * 3, "pool_reduces": pool_reduces}
    nodes = parse(3, lambda state: np.log([0.4, 0.3, 0.2, 0.1, 1]), settings)
    assert nodes[-1].split == split


@given(seeds, st.integers(0, 2), st.integers(0, 2))
def test_best_roles_equal_brute_force(seed, before, after):
    scores = 2 * np.random.default_rng(seed).normal(size=(5, 3))
    in_sentence = np.array([2 - max(before, not after) <= place <= 2 + after for place in range(5)])
    choices = [
        [ARG2]
        if place == 2
        else [OUTSIDE, ARG1, ARG2][: 2 + (place > 2) if in_sentence[place] else 1]
        for place in range(5)
    ]

    def probability(roles):
        return np.prod(
            [softmax(scores[p])[roles[p]] for p in range(5) if in_sentence[p] and p != 2]
        )

    best = max((roles for roles in product(*choices) if ARG1 in roles), key=probability)
    roles, found = best_roles(scores, in_sentence)
    assert tuple(roles) == best
    assert found == pytest.approx(probability(best))


def test_a_sentence_can_hold_two_relations_and_an_argument_a_gap():
    document = Document.from_edus([["Ana,", "who was late,", "ran", "to catch it,", "panting."]])
    document = document.replace(sentences=[(0, len(document.text))])
    planted = {3: [ARG1, OUTSIDE, ARG1, ARG2, OUTSIDE], 4: [OUTSIDE, OUTSIDE, ARG1, ARG1, ARG2]}

    def clauses(vectors, edus, anchors, in_sentence):
        presence, roles = np.full((5, 2), -20.0), np.zeros((5, 9, 3))
        for anchor, tags in planted.items():
            presence[anchor, 0] = 20
            roles[anchor, np.arange(5) + 4 - anchor, tags] = 20
        return presence, roles, np.zeros((5, 1)), np.zeros((5, 1))

    settings = {"reach": 4, "threshold": 0.3, "senses": ["Purpose"], "types": ["Implicit"]}
    words = Words(document.text)
    decoder = RelationDecoder(TrainedLayer({"clauses": clauses}, settings), words, document)
    result = analyse(document, words, [np.zeros((len(words), 1))], [decoder])
    assert [
        ([span.text for span in relation.arg1], [span.text for span in relation.arg2])
        for relation in result.relations
    ] == [(["Ana,", "ran"], ["to catch it,"]), (["ran to catch it,"], ["panting."])]


@given(seeds, st.lists(st.integers(1, 59), unique=True, max_size=6))
def test_segments_do_not_depend_on_how_vectors_arrive(seed, cuts):
    random = np.random.default_rng(seed)
    document = Document("".join("w" + random.choice([" "] * 9 + ["\n\n"]) for _ in range(60)))
    words, vectors = Words(document.text), random.normal(size=(60, 3)) + np.array([1.5, 0, 0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(segments, "PASSAGE_WORDS", 8)
        whole = analyse(
            document, words, [vectors], [segments.Segmentation(SEGMENTER, words, document)]
        )
        assert (
            analyse(
                document,
                words,
                np.split(vectors, sorted(cuts)),
                [segments.Segmentation(SEGMENTER, words, document)],
            )
            == whole
        )
    paragraphs, sentences, edus = (
        {span.start for span in spans} for spans in (whole.paragraphs, whole.sentences, whole.edus)
    )
    assert paragraphs <= sentences <= edus
    assert sum(edu.text.count("w") for edu in whole.edus) == 60


def test_a_text_with_no_sentence_end_is_still_read_in_passages(monkeypatch):
    monkeypatch.setattr(segments, "PASSAGE_WORDS", 10)
    document = Document("w " * 100)
    segmentation = segments.Segmentation(SEGMENTER, Words(document.text), document)
    passages = segmentation.passages([np.tile([9.0, 0, 0], (100, 1))])
    assert [len(passage.vectors) for passage in passages] == [20] * 5


@pytest.mark.parametrize(
    ("given", "edu_every", "sizes", "edu_count"),
    [
        (["sentences"], 7, [14] * 6 + [16], 15),
        (["sentences"], 100, [20] * 5, 5),
        (["edus"], 7, [20] * 5, 1),
        (["sentences", "edus"], 7, [20] * 5, 1),
    ],
)
def test_a_very_long_given_unit_is_read_in_passages_and_kept(
    given, edu_every, sizes, edu_count, monkeypatch
):
    monkeypatch.setattr(segments, "PASSAGE_WORDS", 10)
    monkeypatch.setattr(segments, "MOST_PASSAGE_WORDS", 20)
    document = Document("w " * 100, **{layer: [(0, 199)] for layer in given})
    vectors = np.tile([9.0, 0, 0], (100, 1))
    vectors[::edu_every] = 0, 9, 0
    segmentation = segments.Segmentation(SEGMENTER, Words(document.text), document)
    passages = list(segmentation.passages(np.split(vectors, 20)))
    assert [len(passage.vectors) for passage in passages] == sizes
    assert [number for each in passages for number in each.edu_sentences] == [1] * edu_count
    layers = segmentation.finish(document)
    assert (layers["sentences"], len(layers["edus"])) == ([(0, 199)], edu_count)


def test_best_spans_are_the_best_above_the_floor_in_text_order():
    scores = np.array([[5.0, -9.0], [1.0, 4.0], [3.0, 0.0], [2.0, -9.0]])
    assert best_spans(scores, 0, floor=-5).tolist() == [[0, 1], [1, 3], [2, 3], [3, 4]]
    assert best_spans(scores, 1, floor=3.5).tolist() == [[0, 1], [1, 3]]


@pytest.mark.parametrize(("max_distance", "sizes"), [(8, [3, 2]), (1, [2, 2])])
def test_clusters_cross_passages_as_far_as_memory_reaches(max_distance, sizes, monkeypatch):
    monkeypatch.setattr(segments, "PASSAGE_WORDS", 1)
    document = Document("Ana ran. Ana fell. Bo came. Bo sat. Cy left. Ana rose.")
    document = document.replace(edus=[(0, 8), (9, 18), (19, 27), (28, 35), (36, 44), (45, 54)])
    words = Words(document.text)
    is_name = np.array([words.forms[form].istitle() for form in words.form_ids])

    def antecedents(names, scores, anaphors):
        candidates = np.tile(np.arange(len(names)), (len(anaphors), 1))
        is_right = (names[anaphors, None] == names) & (candidates < anaphors[:, None])
        return candidates, np.where(is_right, 1.0, -1.0)

    networks = {
        "spans": lambda vectors: (np.where(vectors[:, :1], 5.0, -50.0),),
        "mentions": lambda vectors, fingerprints, places, spans: (vectors[spans[:, 0], 1],),
        "antecedents": antecedents,
    }
    layer = TrainedLayer(networks, {"spans_per_word": 1, "max_distance": max_distance})
    vectors = np.stack([is_name, words.form_ids], axis=1)
    result = analyse(document, words, [vectors], [ClusterDecoder(layer, words, document)])
    assert [[mention.text for mention in cluster] for cluster in result.clusters] == [
        [name] * size for name, size in zip(["Ana", "Bo"], sizes, strict=True)
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [["Ana", "her", "He", "She"]]),
        ({"pronoun_groups": [["he"], ["she", "her"]]}, [["Ana", "her", "She"], ["Tom", "He"]]),
        ({"link_threshold": 1.5}, [["Ana", "He", "She"]]),
        ({"link_threshold": -1.5}, [["Ana", "Tom", "her", "He", "She"]]),
    ],
)
def test_a_pronoun_takes_its_best_antecedent_that_agrees_and_passes_the_threshold(
    options, expected
):
    document = Document("Ana Tom her He She", edus=[(0, 18)])
    # "He" prefers Ana to Tom, and "She" prefers "He" to "her".
    links = np.full((5, 5), -1.0)
    links[[2, 3, 3, 4, 4], [0, 0, 1, 3, 2]] = [1, 2, 1, 2, 1]
    networks = {
        "spans": lambda vectors: (np.ones((5, 1)),),
        "mentions": lambda *arrays: (),
        "antecedents": lambda *arrays: (np.tile(np.arange(5), (5, 1)), links),
    }
    settings = {"spans_per_word": 1, "max_distance": 8, **options}
    words = Words(document.text)
    decoders = [ClusterDecoder(TrainedLayer(networks, settings), words, document)]
    result = analyse(document, words, [np.zeros((5, 1))], decoders)
    assert [[mention.text for mention in cluster] for cluster in result.clusters] == expected
