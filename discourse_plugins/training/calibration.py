"""Fitting an exported model's confidences to how often it is right on a dev set."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from discourse_plugins.decoding.calibration import CONFIDENCES, chances
from discourse_plugins.errors import InputError
from discourse_plugins.runtime.analyzer import Analyzer
from discourse_plugins.scoring.confidences import OUTCOMES
from discourse_plugins.structures.document import Document

# A regression that is fitted to fewer right or wrong items than this would mislead.
FEWEST_OF_EACH = 20
_NEWTON_STEPS = 25


def fit_calibration(
    folder: Path, dev: Sequence[Document], note: Callable[[str], None]
) -> dict[str, list[float]]:
    """The regression of each layer that the model in `folder` gives and that `dev` can judge.

    The model reads the raw texts. `note` is told of each layer that keeps its raw confidences.
    """
    analyzer = Analyzer(folder)
    pairs = [(gold, analyzer(gold.text, markup=gold.markup or "auto")) for gold in dev]
    weights = {}
    for layer in (name for name in CONFIDENCES if name in analyzer.layers):
        # A corpus that marks only some mentions cannot tell that a link is wrong.
        judged = [
            (gold, predicted)
            for gold, predicted in pairs
            if gold.has(layer) and not (layer == "clusters" and gold.cluster_scope)
        ]
        features = [row for _, one in judged for row in CONFIDENCES[layer].features(one)]
        is_right = [outcome for pair in judged for _, outcome in OUTCOMES[layer](*pair)]
        right, wrong = is_right.count(True), is_right.count(False)
        if min(right, wrong) >= FEWEST_OF_EACH:
            weights[layer] = logistic_regression(np.array(features), np.array(is_right))
        else:
            note(
                f"The confidences of {layer} stay raw: the model has {right} right and {wrong} "
                f"wrong there, and {FEWEST_OF_EACH} of each are needed."
            )
    if not weights:
        raise InputError(
            "these documents are too few to calibrate any layer",
            remedy="Give more annotated documents that the model was not trained on.",
        )
    return weights


def logistic_regression(features: np.ndarray, is_right: np.ndarray) -> list[float]:
    """The intercept and weights, by Newton's method, with a standard normal prior on each."""
    inputs = np.hstack([np.ones((len(features), 1)), features])
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        predicted = chances(features, weights)
        gradient = inputs.T @ (predicted - is_right) + weights
        hessian = (inputs.T * predicted * (1 - predicted)) @ inputs + np.eye(len(weights))
        weights -= np.linalg.solve(hessian, gradient)
    return weights.round(5).tolist()
