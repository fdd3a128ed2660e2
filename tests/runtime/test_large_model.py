"""The large model in models/large, on texts whose analysis any reader would agree with."""

import pickle

import pytest

import discourse_plugins
from discourse_plugins.training.fine_tuning.source import Source


@pytest.fixture(scope="module")
def large():
    return discourse_plugins.load("large")


def texts(spans):
    return [span.text for span in spans]


def test_it_tells_a_cause_from_its_effect(large):
    (relation,) = large("We stayed at home because it was snowing.").relations
    assert (texts(relation.connective), texts(relation.arg2)) == (["because"], ["it was snowing."])
    assert relation.fine_sense == "Contingency.Cause.Reason"
    (relation,) = large("It was snowing, so we stayed at home.").relations
    assert relation.fine_sense == "Contingency.Cause.Result"


def test_it_keeps_two_people_apart(large):
    document = large("Nora phoned Felix on Monday. He was out, so she left a message.")
    assert [texts(each) for each in document.clusters] == [["Nora", "she"], ["Felix", "He"]]


def test_a_pickle_has_its_name_and_not_its_folder(large):
    assert b"discourse_plugins_large" not in pickle.dumps(large)
    assert pickle.loads(pickle.dumps(large)).fingerprint == large.fingerprint


def test_training_can_start_from_it():
    assert {"segmentation", "rst", "relations", "coreference"} <= set(Source("large", None).heads)
