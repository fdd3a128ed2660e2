"""The main figures of an experiment, each beside its differences from the baseline."""

from __future__ import annotations

import statistics
from pathlib import Path
from typing import TYPE_CHECKING

from discourse_plugins.scoring.canvas import new_picture
from discourse_plugins.training.experiment.results import GOLD_VEINS, VEINS, Result, Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLOTTED = {
    "parseval.span": "Original Parseval, Span",
    "parseval.full": "Original Parseval, Full",
    "rst_parseval.full": "RST-Parseval, Full",
    "segmentation.f1": "EDU boundaries, F1",
    "sentences.f1": "Sentence boundaries, F1",
    "relations.arg1_f1": "Arg1, exact F1",
    "relations.arg2_f1": "Arg2, exact F1",
    "relations.sense_accuracy": "Sense accuracy",
    "relations.f1": "Relations, end-to-end F1",
    "coreference.conll": "Coreference, CoNLL F1",
    VEINS: "Anaphors with an antecedent on their vein",
}
_INK, _GREY = "#1f5f99", "#777777"


def draw_results(results: Results, path: Path) -> None:
    shown = {name: results.figures[name] for name in _PLOTTED if name in results.figures}
    compared = any(one.difference for configs in shown.values() for one in configs.values())
    heights = [0.8 + 0.3 * len(configs) for configs in shown.values()]
    picture = new_picture(10 if compared else 7, 0.5 + sum(heights))
    rows = picture.subplots(
        len(shown), 1 + compared, sharey="row", squeeze=False, height_ratios=heights
    )
    for (figure, configs), axes in zip(shown.items(), rows, strict=True):
        axes[0].set_title(_PLOTTED[figure], loc="left", fontsize=10, fontweight="bold")
        _draw_scores(axes[0], configs)
        if figure == VEINS and GOLD_VEINS in results.figures:
            gold = statistics.fmean(one.mean for one in results.figures[GOLD_VEINS].values())
            axes[0].axvline(gold, color=_GREY, linestyle="--", linewidth=1)
            axes[0].set_title("dashed: gold trees", loc="right", fontsize=8, color=_GREY)
        if compared:
            _draw_differences(axes[1], configs, results.baseline)
        for one in axes:
            one.spines[["top", "right"]].set_visible(False)
    picture.supxlabel(
        "Percent. Dots: means. Ticks: seeds. Lines: 95% bootstrap intervals over documents.",
        fontsize=9,
    )
    picture.savefig(path, dpi=130)


def _draw_scores(axes: Axes, configs: dict[str, Result]) -> None:
    for row, result in enumerate(configs.values()):
        axes.plot(result.interval, [row, row], color=_INK)
        axes.plot(result.values, [row] * len(result.values), "|", color=_GREY, markersize=12)
        axes.plot(result.mean, row, "o", color=_INK)
    axes.set_yticks(range(len(configs)), list(configs), parse_math=False)
    axes.set_ylim(len(configs) - 0.4, -0.6)


def _draw_differences(axes: Axes, configs: dict[str, Result], baseline: str) -> None:
    if not any(result.difference for result in configs.values()):
        axes.set_axis_off()
        return
    axes.set_title(f"Difference from {baseline}", loc="left", fontsize=10, parse_math=False)
    axes.axvline(0, color=_GREY, linewidth=1)
    axes.tick_params(left=False)
    for row, result in enumerate(configs.values()):
        if gap := result.difference:
            axes.plot([gap.low, gap.high], [row, row], color=_INK)
            axes.plot(gap.value, row, "o", color=_INK)
            place = axes.get_yaxis_transform()
            axes.text(1.02, row, f"p = {gap.p_value:.3f}", transform=place, va="center", fontsize=9)
