"""The assignment problem. SciPy solves it too, but would be 40% of a light install."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Mapping


def best_pairs(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The `(row, column)` keys of greatest total weight that share no row and no column.

    Each row is added along its shortest augmenting path, so sparse weights cost little.
    """
    costs: dict[int, dict[int, float]] = {}
    for (row, column), weight in weights.items():
        # The negative column is this row's own, for staying unpaired.
        costs.setdefault(row, {~row: 0.0})[column] = -weight
    prices: defaultdict[int, float] = defaultdict(float)
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    for row in costs:
        reached: dict[int, tuple[float, int]] = {}  # how far each column is, and from which row
        frontier: list[tuple[float, int, int]] = []
        travelled = 0.0
        while True:
            for column, cost in costs[row].items():
                heapq.heappush(frontier, (travelled + cost + prices[column], column, row))
            while frontier[0][1] in reached:
                heapq.heappop(frontier)
            distance, end, row = heapq.heappop(frontier)
            reached[end] = distance, row
            if end not in row_of:
                break
            row = row_of[end]
            travelled = distance - costs[row][end] - prices[end]
        for column, (nearer, _) in reached.items():
            prices[column] += distance - nearer
        freed: int | None = end
        while freed is not None:
            row_of[freed] = row = reached[freed][1]
            column_of[row], freed = freed, column_of.get(row)
    return [(row, column) for row, column in column_of.items() if column >= 0]
