"""Seeded percentile bootstrap over documents: intervals, and paired tests."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from discourse_plugins.scoring.counts import Counts, total

SAMPLES = 2000
# With fewer documents than this, the resamples say too little about other documents.
ENOUGH_DOCUMENTS = 10

Name = TypeVar("Name", bound=Hashable)
Figures = Callable[[Counts], Mapping[Name, float]]
# One system: for each of its runs, the counts of each document, always in the same order.
System = Sequence[Sequence[Counts]]


@dataclass(frozen=True)
class Difference:
    """A system's figure minus the baseline's, its 95% interval, and the two-sided p-value."""

    value: float
    low: float
    high: float
    p_value: float


def intervals(
    system: System, figures: Figures[Name], seed: int = 0
) -> dict[Name, tuple[float, float]]:
    """A 95% interval for each figure's mean over the runs."""
    return {name: _interval(values) for name, values in _resampled(system, figures, seed).items()}


def paired_bootstrap(
    baseline: System, system: System, figures: Figures[Name], seed: int = 0
) -> dict[Name, Difference]:
    """Compare the means over runs, giving both systems the same resampled documents."""
    if len({len(run) for run in (*baseline, *system)}) != 1:
        raise ValueError("a paired bootstrap needs the same documents in every run")
    before, after = _resampled(baseline, figures, seed), _resampled(system, figures, seed)
    observed = [[figures(total(run)) for run in side] for side in (baseline, system)]
    differences = {}
    for name in after:
        # Without rounding, floating-point noise would count as a gain or a loss.
        gaps = np.round(after[name] - before[name], 9)
        tail = min(np.count_nonzero(gaps <= 0), np.count_nonzero(gaps >= 0))
        old, new = (np.mean([run[name] for run in side]) for side in observed)
        p_value = min(1.0, 2 * (int(tail) + 1) / (SAMPLES + 1))
        differences[name] = Difference(float(new - old), *_interval(gaps), p_value)
    return differences


def few_documents_note(count: int) -> str | None:
    if count >= ENOUGH_DOCUMENTS:
        return None
    return f"The bootstrap has only {count} document(s) to draw from, so it is overconfident."


def _resampled(system: System, figures: Figures[Name], seed: int) -> dict[Name, np.ndarray]:
    size = len(system[0])
    # shape: (samples, documents); how often each document was drawn
    draws = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), SAMPLES)
    means: dict[Name, np.ndarray] = {}
    for run in system:
        keys = list(total(run))
        table = np.array([[document[key] for key in keys] for document in run])
        samples = [figures(Counts(zip(keys, row, strict=True))) for row in (draws @ table).tolist()]
        for name in samples[0]:
            values = np.array([sample[name] for sample in samples])
            means[name] = means.get(name, 0) + values / len(system)
    return means


def _interval(values: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
