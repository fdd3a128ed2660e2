"""The best one-to-one pairing, for CEAF. SciPy has it too, but is too large a dependency."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Mapping

# Weights become whole numbers, so that paths of the same length tie exactly.
_SCALE = 2**40


def best_pairs(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The `(row, column)` keys of greatest total weight that share no row and no column.

    Each row is added along its shortest augmenting path, so sparse weights cost little.
    """
    costs: dict[int, dict[int, int]] = {}
    for (row, column), weight in weights.items():
        # Each row also gets a negative column of its own, which it takes to stay unpaired.
        costs.setdefault(row, {~row: 0})[column] = -round(weight * _SCALE)
    prices: defaultdict[int, int] = defaultdict(int)
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    for row in costs:
        # For each column that the search has reached, its distance and the row that led to it.
        reached: dict[int, tuple[int, int]] = {}
        frontier: list[tuple[int, bool, int, int, int]] = []
        travelled = 0
        while True:
            for column, cost in costs[row].items():
                # Of equally near columns a free one comes first, because it ends the search.
                rank = travelled + cost + prices[column], column in row_of, len(reached)
                heapq.heappush(frontier, (*rank, column, row))
            while frontier[0][-2] in reached:
                heapq.heappop(frontier)
            distance, _, _, end, row = heapq.heappop(frontier)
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
