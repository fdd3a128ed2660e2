from discourse_plugins.decoding.candidates import (
    MOST_PAIRINGS,
    most_confident,
    most_frequent,
    pairings,
)
from discourse_plugins.metrics.selection import SelectionMetric
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation

SENSES = ["Contingency.Purpose", "Contingency.Cause"]
PURPOSE, CAUSE = SENSES
A, B, C = (0, 1), (2, 3), (4, 5)


def relation(arg1, arg2, sense=None, confidence=None):
    return Relation("Implicit", (arg1,), (arg2,), sense, confidence)


def sentence(*relations):
    return Document("a b c", sentences=[(0, 5)], relations=relations)


def test_each_span_of_arg1_is_paired_with_each_of_arg2():
    assert pairings(Relation("Implicit", (A, C), (B,))) == [relation(A, B), relation(C, B)]
    assert pairings(Relation("Implicit", (A, C), ())) == []


def test_of_too_many_pairings_the_closest_are_kept():
    starts = range(0, 10 * MOST_PAIRINGS, 10)
    arg1, arg2 = (tuple((start + shift, start + shift + 2) for start in starts) for shift in (0, 3))
    assert pairings(Relation("Implicit", arg1, arg2)) == list(map(relation, arg1, arg2))


def test_the_two_ways_to_choose():
    sure, common = relation(A, C, CAUSE, 0.9), relation(B, C, PURPOSE, 0.4)
    assert most_confident([common, sure]) == sure
    assert most_frequent([sure, common], SENSES) == common


def test_selection_counts_worked_out_by_hand():
    gold = sentence(relation(A, C, CAUSE))
    cases = [
        # Arg1: confidence is right twice, and frequency once.
        (gold, sentence(relation(A, C, CAUSE, 0.9), relation(B, C, PURPOSE, 0.4))),
        (gold, sentence(relation(A, C, PURPOSE, 0.9), relation(B, C, CAUSE, 0.4))),
        # Arg2: only frequency is right.
        (gold, sentence(relation(A, B, CAUSE, 0.9), relation(A, C, PURPOSE, 0.4))),
        # No choice: one sense for all, one pairing, no gold relation.
        (gold, sentence(relation(A, C, CAUSE, 0.9), relation(B, C, CAUSE, 0.4))),
        (gold, sentence(relation(A, C, CAUSE, 0.9))),
        (sentence(), sentence(relation(A, C, CAUSE, 0.9), relation(B, C, PURPOSE, 0.4))),
    ]
    metric = SelectionMetric(SENSES)
    metric(*zip(*cases, strict=True))
    assert metric.get_metric() == {
        "arg1_choices": 2,
        "arg1_right_by_confidence": 2,
        "arg1_right_by_frequency": 1,
        "arg2_choices": 1,
        "arg2_right_by_confidence": 0,
        "arg2_right_by_frequency": 1,
    }
