"""The confusion matrix of senses, as a picture."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from discourse_plugins.scoring.canvas import new_picture
from discourse_plugins.scoring.relations import NO_SENSE


def sense_confusion(report: Mapping[str, Any]) -> dict[str, dict[str, int]]:
    """A report's matrix for exact arguments. It is empty if no such relation was given a sense."""
    if "relation_details" not in report:
        return {}
    confusion = report["relation_details"]["senses"]["exact_arguments"]["confusion"]
    return confusion if set().union(*confusion.values()) - {NO_SENSE} else {}


def draw_confusion(confusion: Mapping[str, Mapping[str, int]], path: Path) -> None:
    """`confusion[gold][predicted]` is a count. Each cell is shaded by its share of its row."""
    senses = sorted(set(confusion).union(*confusion.values()))
    counts = [[confusion.get(gold, {}).get(found, 0) for found in senses] for gold in senses]
    shares = [[count / max(1, sum(row)) for count in row] for row in counts]
    side = 3.5 + 0.4 * len(senses)
    figure = new_picture(side + 0.5, side)
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    ticks = range(len(senses))
    axes.set_xticks(
        ticks, senses, rotation=45, ha="right", rotation_mode="anchor", parse_math=False
    )
    axes.set_yticks(ticks, senses, parse_math=False)
    axes.set(xlabel="Predicted sense", ylabel="Gold sense", title="Senses on exact arguments")
    for row in ticks:
        for column in ticks:
            if count := counts[row][column]:
                colour = "white" if shares[row][column] > 0.5 else "black"
                axes.text(column, row, str(count), ha="center", va="center", color=colour)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=150, bbox_inches="tight")
