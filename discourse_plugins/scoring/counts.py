"""Additive counts, and the percent figures made from them.

Every score has two steps. `*_counts(gold, predicted)` looks at one document, and its results
add up over documents, batches and workers. `*_scores(counts)` turns a sum into percentages.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable

Key = tuple[str, ...]


class Counts(dict[Key, float]):
    """Numbers under keys such as `("parseval", "span", "gold")`. A missing key is zero."""

    def __missing__(self, key: Key) -> float:
        return 0.0

    def add(self, other: Counts) -> None:
        for key, value in other.items():
            self[key] += value

    def add_totals(self, *key: str, gold: float, predicted: float, matched: float) -> None:
        self[*key, "gold"] += gold
        self[*key, "predicted"] += predicted
        self[*key, "matched"] += matched

    def add_items(self, *key: str, gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> None:
        """Count two collections and what they share. An item is matched at most once."""
        wanted, found = Counter(gold), Counter(predicted)
        shared = (wanted & found).total()
        self.add_totals(*key, gold=wanted.total(), predicted=found.total(), matched=shared)

    def labels(self, *prefix: str) -> list[str]:
        """The distinct key parts that follow this prefix, sorted."""
        size = len(prefix)
        return sorted({key[size] for key in self if len(key) > size and key[:size] == prefix})

    def f1(self, *key: str) -> float:
        return percent(2 * self[*key, "matched"], self[*key, "gold"] + self[*key, "predicted"])

    def figures(self, *key: str) -> dict[str, float]:
        """Precision, recall and F1, with the totals behind them."""
        gold, predicted = self[*key, "gold"], self[*key, "predicted"]
        return {
            "precision": percent(self[*key, "matched"], predicted),
            "recall": percent(self[*key, "matched"], gold),
            "f1": self.f1(*key),
            "gold": round(gold),
            "predicted": round(predicted),
        }


def total(parts: Iterable[Counts]) -> Counts:
    counts = Counts()
    for part in parts:
        counts.add(part)
    return counts


def percent(part: float, whole: float) -> float:
    """Zero where there was nothing to count."""
    return 100 * part / whole if whole else 0.0
