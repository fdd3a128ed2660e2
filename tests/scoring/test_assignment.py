import heapq
import random

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from discourse_plugins.scoring.assignment import best_pairs


def test_the_heaviest_pair_is_given_up_for_two_lighter_ones():
    assert sorted(best_pairs({(0, 0): 3, (0, 1): 2, (1, 0): 2})) == [(0, 1), (1, 0)]
    assert best_pairs({(0, 0): 5, (0, 1): 2, (1, 0): 2}) == [(0, 0)]


def test_the_total_is_what_scipy_finds():
    for seed in range(300):
        draw = random.Random(seed)
        matrix = np.zeros((draw.randint(1, 25), draw.randint(1, 25)))
        for _ in range(draw.randint(0, matrix.size)):
            matrix.flat[draw.randrange(matrix.size)] = draw.choice([0.5, 1, draw.random()])
        pairs = best_pairs({pair: weight for pair, weight in np.ndenumerate(matrix) if weight})
        assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
        best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
        assert sum(matrix[pair] for pair in pairs) == pytest.approx(best)


def test_tied_weights_take_few_steps_for_each_row(monkeypatch):
    """Entities of five shuffled mentions each overlap five others equally."""
    mentions, steps, pop = list(range(4000)), [], heapq.heappop
    random.Random(0).shuffle(mentions)
    monkeypatch.setattr(heapq, "heappop", lambda heap: steps.append(1) or pop(heap))
    weights = {(place // 5, mention // 5): 0.2 for place, mention in enumerate(mentions)}
    assert len(best_pairs(weights)) == 800
    assert len(steps) < 20 * 800
