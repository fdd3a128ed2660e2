import random

import pytest

from discourse_plugins.scoring.bootstrap import intervals, paired_bootstrap
from discourse_plugins.scoring.counts import Counts


def run(matched):
    return [Counts({("gold",): 100, ("predicted",): 100, ("matched",): n}) for n in matched]


def figures(counts):
    return {"f1": counts.f1()}


BASE = random.Random(0).choices(range(20, 80), k=30)


def test_equal_systems_do_not_differ():
    gap = paired_bootstrap([run(BASE)], [run(BASE)] * 3, figures)["f1"]
    assert (gap.value, gap.low, gap.high, gap.p_value) == pytest.approx((0, 0, 0, 1))


def test_noise_is_not_a_difference():
    noisy = [n + (3 if at % 2 else -3) for at, n in enumerate(BASE)]
    gap = paired_bootstrap([run(BASE)], [run(noisy)], figures)["f1"]
    assert gap.low < 0 < gap.high and gap.p_value > 0.5


def test_pairing_finds_a_gain_far_smaller_than_the_spread_of_documents():
    better = [n + at % 3 for at, n in enumerate(BASE)]
    gap = paired_bootstrap([run(BASE)], [run(better)], figures)["f1"]
    assert gap.value == pytest.approx(1)
    assert 0 < gap.low < 1 < gap.high and gap.p_value < 0.01


def test_an_interval_is_seeded_and_as_wide_as_theory_says():
    # 100 documents, half at 0 and half at 100: the standard error is 5.
    system = [run([0, 100] * 50)]
    assert intervals(system, figures)["f1"] == pytest.approx((40.2, 59.8), abs=1.3)
    assert intervals([run(BASE)], figures) == intervals([run(BASE)], figures)


def test_systems_must_share_their_documents():
    with pytest.raises(ValueError, match="same documents"):
        paired_bootstrap([run(BASE)], [run(BASE[1:])], figures)
