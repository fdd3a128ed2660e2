"""Confidences that are fitted to how often a model is right."""

from dataclasses import replace

import numpy as np
import pytest

import discourse_plugins
from discourse_plugins.decoding.calibration import calibrated, chances
from discourse_plugins.errors import InputError
from discourse_plugins.runtime.locate import BUNDLED
from discourse_plugins.scoring.confidences import OUTCOMES, calibration_error
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.training import calibration
from discourse_plugins.training.calibration import fit_calibration, logistic_regression
from discourse_plugins.training.export import export_archive
from tests.training_tools import decisions, sample, trained

GOLD = Document.from_edus([["Al left", "to eat.", "He and he hid."]]).replace(
    sentences=[(0, 15), (16, 30)],
    rst=[RstNode((0, 3), 2, "NN", "joint"), RstNode((0, 2), 1, "NS", "purpose")],
    relations=[Relation("Implicit", [(0, 7)], [(8, 15)], "Contingency.Purpose.Arg2-as-goal")],
    clusters=[[(0, 2), (16, 18)]],
)
PREDICTED = GOLD.replace(
    rst=[RstNode((0, 3), 2, "NS", "joint", 0.6), RstNode((0, 2), 1, "NS", "purpose", 0.9)],
    relations=[
        Relation("Implicit", [(0, 7)], [(8, 14)], "Contingency.Purpose", 0.8),
        Relation("Implicit", [(0, 15)], [(16, 30)], "Contingency.Cause", 0.3),
    ],
    clusters=[[(0, 2), (16, 18), (23, 25)]],
    cluster_confidences=[[None, 0.7, 0.2]],
)


def test_each_item_is_judged():
    assert {layer: judge(GOLD, PREDICTED) for layer, judge in OUTCOMES.items()} == {
        "rst": [(0.6, False), (0.9, True)],
        "relations": [(0.8, True), (0.3, False)],
        "clusters": [(0.7, True), (0.2, False)],
    }


def test_the_error_weighs_each_bin_by_its_size():
    outcomes = [(1.0, True), (0.9, False), (0.95, True), (0.1, False)]
    assert calibration_error(outcomes) == pytest.approx((0.85 + 0.1) / 4)


def test_the_weights_of_beta_calibration_can_leave_confidences_as_they_are():
    weights = {
        "rst": [0, 1, -1, 0, 0, 0, 0],
        "relations": [0, 1, -1, 0, 0],
        "clusters": [0, 1, -1, 0, 0],
    }
    same = calibrated(PREDICTED, weights)
    for judge in OUTCOMES.values():
        assert np.allclose(judge(GOLD, same), judge(GOLD, PREDICTED))
    halved = calibrated(PREDICTED, {"clusters": [0] * 5})
    assert halved.cluster_confidences == ((None, 0.5, 0.5),)
    assert halved.rst == PREDICTED.rst


def test_a_regression_finds_the_weights_behind_its_data():
    random = np.random.default_rng(0)
    features, weights = random.normal(size=(20_000, 2)), [-0.5, 2, 0]
    is_right = random.random(len(features)) < chances(features, weights)
    assert logistic_regression(features, is_right) == pytest.approx(weights, abs=0.1)


def test_too_few_documents_are_refused():
    notes = []
    with pytest.raises(InputError, match="too few"):
        fit_calibration(BUNDLED, [GOLD], notes.append)
    assert "confidences of rst stay raw" in notes[0]


def test_a_calibrated_export_decides_the_same_and_knows_how_often_it_errs(
    tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setattr(calibration, "FEWEST_OF_EACH", 0)
    archive, dev = trained("rst_nocoref", tiny_encoder), sample("train")[:6]
    export_archive(archive, tmp_path / "raw")
    export_archive(archive, tmp_path / "fitted", calibrate_on=dev)
    raw, fitted = (discourse_plugins.load(tmp_path / name) for name in ("raw", "fitted"))
    before, after = ([model(gold.text) for gold in dev] for model in (raw, fitted))
    assert list(map(decisions, after)) == list(map(decisions, before))
    assert [each.rst for each in after] != [each.rst for each in before]
    outcomes = [each for pair in zip(dev, after, strict=True) for each in OUTCOMES["rst"](*pair)]
    mean_confidence, share_right = np.mean(outcomes, axis=0)
    assert mean_confidence == pytest.approx(share_right, abs=0.02)
    given = dev[0].replace(rst=[replace(node, confidence=0.25) for node in dev[0].rst])
    assert fitted(given).rst == given.rst
