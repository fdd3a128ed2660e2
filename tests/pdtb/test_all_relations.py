"""The head, decoder and scores of every PDTB relation."""

import json
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.decoding import segments
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.argument_roles import STATES, best_roles
from discourse_plugins.decoding.clause_relations import ARG1, ARG2, OUTSIDE
from discourse_plugins.decoding.connectives import (
    BEGIN,
    CONTINUE,
    RESUME,
    connective_tags,
    find_connectives,
)
from discourse_plugins.decoding.passages import TrainedLayer
from discourse_plugins.decoding.relations import AllRelationsDecoder, best_sense
from discourse_plugins.errors import InputError
from discourse_plugins.formats.json_format import to_json
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.role_crf import role_losses
from discourse_plugins.runtime.analyzer import Analyzer
from discourse_plugins.scoring.all_relations import all_relation_counts, all_relation_scores
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import level2
from discourse_plugins.training.export import export_archive
from tests.pdtb.planted import TYPES, annotated, decoded_from_targets
from tests.training_tools import configured, train

seeds = st.integers(0, 2**32 - 1)
REASON, RESULT = "Contingency.Cause.Reason", "Contingency.Cause.Result"
AND, GOAL = "Expansion.Conjunction", "Contingency.Purpose.Arg2-as-goal"
CONDITION, DENIER = "Contingency.Condition.Arg2-as-cond", "Comparison.Concession.Arg2-as-denier"
SENTENCES = [
    ["The ferry stayed in port", "because the wind rose."],
    ["Gulls were everywhere."],
    ["However, a tug sailed", "to fetch the pilot."],
    ["If fog comes,", "then nobody moves."],
    ["The mate,", "who was new,", "rang a bell", "to warn us."],
    ["Cooks sang and waiters danced."],
    ["Rum ran out."],
]
ROWS = [
    ("Explicit", REASON, "The ferry stayed in port", "the wind rose.", "because"),
    ("Explicit", DENIER, "The ferry stayed in port", "a tug sailed", "However"),
    ("Implicit", GOAL, "However, a tug sailed", "to fetch the pilot.", ""),
    ("Explicit", CONDITION, "nobody moves.", "fog comes,", "If … then"),
    ("Implicit", GOAL, "The mate, … rang a bell", "to warn us.", ""),
    ("Explicit", AND, "Cooks sang", "waiters danced.", "and"),
    ("AltLex", RESULT, "Cooks sang and waiters danced.", "Rum ran out.", ""),
]
GOLD = annotated(SENTENCES, *ROWS)


def rows(document):
    def words(spans):
        return " … ".join(span.text for span in spans)

    return [
        (r.type, r.fine_sense or r.sense, words(r.arg1), words(r.arg2), words(r.connective))
        for r in document.relations
    ]


def scores(gold, predicted):
    return all_relation_scores(all_relation_counts(gold, predicted))


@pytest.mark.parametrize("passage_words", [3000, 9, 1])
def test_the_training_targets_decode_to_the_gold_relations(passage_words, monkeypatch):
    monkeypatch.setattr(segments, "PASSAGE_WORDS", passage_words)
    decoded = decoded_from_targets(GOLD)
    assert rows(decoded) == ROWS
    assert [relation.sense for relation in decoded.relations] == [level2(row[1]) for row in ROWS]


@given(seeds)
def test_any_scores_give_whole_relations(seed):
    random = np.random.default_rng(seed)
    senses, reach = [REASON, RESULT, AND], int(random.integers(1, 5))

    def candidates(vectors, clauses, anchors, *_):
        shapes = [2], [2 * reach + 1, len(STATES), 3], [len(senses)], [len(TYPES)]
        return [4 * random.normal(size=[len(anchors), *shape]) for shape in shapes]

    def connectives(vectors):
        return [random.normal([2, 0, 0, 0], size=(len(vectors), 4))]

    settings = {"senses": senses, "types": TYPES, "reach": reach, "thresholds": [0.01, 0.01]}
    layer = TrainedLayer({"connectives": connectives, "candidates": candidates}, settings)
    # A user's EDUs may leave words out.
    edus = [edu for edu in GOLD.edus if random.random() < 0.8] or GOLD.edus
    document, words = GOLD.only("sentences").replace(edus=edus), Words(GOLD.text)
    decoder = AllRelationsDecoder(layer, words, document)
    for relation in analyse(document, words, [np.zeros((len(words), 1))], [decoder]).relations:
        assert relation.arg1 and relation.arg2 and 0 < relation.confidence <= 1
        assert bool(relation.connective) == (relation.type == "Explicit")
        assert (relation.fine_sense or relation.sense) in senses
        pieces = sorted((*relation.arg1, *relation.arg2))
        assert all(a.end <= b.start for a, b in pairwise(pieces))
        for connective, piece in product(relation.connective, pieces):
            is_apart = connective.end <= piece.start or piece.end <= connective.start
            assert is_apart or not any(map(str.isalnum, connective.text))


@given(seeds)
def test_the_crf_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    logits, legal = 2 * random.normal(size=(4, len(STATES), 3)), random.random((4, 3)) < 0.7

    def weight(roles):
        states = [0] + [STATES.index((roles[n], {*roles[: n + 1]} - {OUTSIDE})) for n in range(3)]
        return np.exp(logits[range(4), states, roles].sum())

    weights = {
        roles: weight(roles)
        for roles in product(range(3), repeat=4)
        if ARG1 in roles and ARG2 in roles and legal[range(4), roles].all()
    }
    (roles,), (probability,) = best_roles(logits[None], legal[None])
    right = legal & np.eye(3, dtype=bool)[roles]
    (loss,) = role_losses(torch.tensor(logits[None]), legal[None], right[None]).tolist()
    if weights:
        assert tuple(roles) == max(weights, key=weights.get)
        assert probability == pytest.approx(max(weights.values()) / sum(weights.values()))
        assert loss == pytest.approx(-np.log(probability), abs=1e-9)
    else:
        assert probability == loss == 0


def test_connectives_survive_their_tags():
    connectives = [((0, 2), (4, 6)), ((6, 7),), ((7, 10),)]
    logits = 9.0 * np.eye(4)[connective_tags(connectives, 11)]
    assert list(find_connectives(logits, [1] * 11)) == connectives


def test_no_connective_crosses_a_sentence():
    logits = 9.0 * np.eye(4)[[BEGIN, CONTINUE, RESUME]]
    assert list(find_connectives(logits, [1, 2, 3])) == [((0, 1),), ((1, 2),), ((2, 3),)]


def test_a_level_2_sense_has_the_probability_of_all_those_under_it():
    found = best_sense(np.log([0.4, 0.25, 0.35]), [AND, REASON, RESULT])
    assert found == ("Contingency.Cause", RESULT, pytest.approx(0.6))
    assert best_sense(np.log([0.8, 0.2]), [AND, REASON])[:2] == (AND, None)


def test_scores_ignore_punctuation_and_level_3_but_not_words_or_level_2():
    predicted = annotated(
        SENTENCES,
        ("Explicit", RESULT, "The ferry stayed in port", "the wind rose", "because"),
        ("Explicit", AND, "The ferry stayed in port", ", a tug sailed", "However,"),
        ("Explicit", CONDITION, "then nobody moves.", "fog comes,", "If"),
        ("Implicit", RESULT, "Cooks sang and waiters danced.", "Rum ran out.", ""),
        ("EntRel", None, "The ferry stayed in port", "Gulls were everywhere.", ""),
    )
    assert scores(GOLD, predicted) == pytest.approx(
        {
            "connectives": 200 * 2 / 7,
            "explicit": 200 * 1 / 7,
            "implicit_within": 0,
            "implicit_between": 100,
            "all": 200 * 2 / 11,
        }
    )
    assert set(scores(GOLD, GOLD).values()) == {100}


def test_any_gold_sense_is_accepted():
    gold = GOLD.replace(
        relations=[replace(r, sense=AND, other_senses=(r.sense,)) for r in GOLD.relations]
    )
    assert scores(gold, GOLD)["all"] == 100


@pytest.fixture(scope="module")
def analyzer(tiny_encoder, tmp_path_factory):
    """A model that has learnt GOLD by heart, exported."""
    folder = tmp_path_factory.mktemp("all_relations")
    (folder / "gold.jsonl").write_text(json.dumps(to_json(GOLD)) + "\n")
    overrides = {
        "train_data_path": str(folder / "gold.jsonl"),
        "validation_data_path": None,
        "dataset_reader.cut_at_arguments": False,
        "model.heads": {
            "segmentation": {"type": "segmentation", "dropout": 0},
            "relations": {"type": "relations", "hidden_size": 32, "reach": 6, "dropout": 0},
        },
        "model.loss_weights": {"segmentation": 4},
        "trainer.num_epochs": 1,
        "data_loader.batches_per_epoch": 150,
        "trainer.optimizer": {"type": "fused_adamw", "lr": 0.01},
    }
    archive = train(configured("relations_all", tiny_encoder, overrides), folder / "run")
    export_archive(archive, folder / "model")
    return Analyzer(folder / "model")


def test_an_exported_model_gives_what_it_learnt(analyzer):
    assert rows(analyzer(GOLD.text)) == ROWS
    assert GOAL in analyzer.labels["relations"]["fine_senses"]


def test_the_papers_subset_can_be_asked_for(analyzer):
    (document,) = analyzer.pipe([GOLD.text], relations="implicit-in-sentence")
    assert rows(document) == [row for row in ROWS if row[0] == "Implicit"]
    assert analyzer(GOLD, relations="implicit-in-sentence").relations == GOLD.relations
    with pytest.raises(InputError, match="implicit-in-sentence"):
        analyzer.pipe([], relations="explicit")


@pytest.mark.parametrize("text", ["", "because", "... ?!", "and, ..."])
def test_a_text_with_no_room_for_two_arguments_has_no_relation(analyzer, text):
    assert analyzer(Document(text)).relations == ()
