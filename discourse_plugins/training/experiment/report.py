"""An experiment's results as tables: for the terminal, in Markdown and in CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from discourse_plugins.formats.text import write_all_atomically
from discourse_plugins.scoring.bootstrap import SAMPLES
from discourse_plugins.scoring.confusion_picture import draw_confusion, sense_confusion
from discourse_plugins.scoring.report_tables import (
    detail_tables,
    figure_title,
    interval_text,
    section_titles,
)
from discourse_plugins.scoring.tables import Table, markdown_text
from discourse_plugins.training.experiment.plan import Plan
from discourse_plugins.training.experiment.plot import draw_results
from discourse_plugins.training.experiment.results import Result, Results

_CSV_HEADER = (
    "config", "figure", "seeds", "mean", "deviation", "low", "high",
    "difference", "difference_low", "difference_high", "p_value", "values",
)  # fmt: skip


def write_report(results: Results) -> list[Path]:
    """Write the tables and the pictures into the experiment's folder."""
    root, split = results.plan.root, results.plan.split
    ending = "" if split == "test" else f"-{split}"
    texts = {
        root / f"results{ending}.md": as_markdown(results),
        root / f"results{ending}.csv": as_csv(results),
        root / f"details{ending}.md": details_as_markdown(results),
    }
    write_all_atomically(texts)
    pictures = [root / f"results{ending}.png"]
    draw_results(results, pictures[0])
    for name, report in results.details.items():
        if confusion := sense_confusion(report):
            pictures.append(root / f"confusion{ending}-{name}.png")
            draw_confusion(confusion, pictures[-1])
    return [*texts, *pictures]


def as_text(results: Results) -> str:
    tables = (table.as_text() for table in _tables(results))
    return "\n\n".join([_summary(results), *tables, "\n".join(results.notes)]).rstrip()


def as_markdown(results: Results) -> str:
    tables = (table.as_markdown() for table in _tables(results))
    return _page([_summary(results), *tables], results.notes)


def details_as_markdown(results: Results) -> str:
    parts = [
        f"On {_data(results.plan)}, with the counts of {results.plan.seeds} seed(s) added up.\n"
        "In brackets: 95% bootstrap intervals over documents."
    ]
    for name, report in results.details.items():
        parts += f"## {markdown_text(name)}", *map(Table.as_markdown, detail_tables(report))
    return _page(parts, results.notes)


def as_csv(results: Results) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(_CSV_HEADER)
    for figure, configs in results.figures.items():
        for name, result in configs.items():
            difference = astuple(result.difference) if result.difference else (None,) * 4
            numbers = (result.mean, result.deviation, *result.interval, *difference)
            cells = ["" if number is None else f"{number:.4f}" for number in numbers]
            values = " ".join(f"{value:.4f}" for value in result.values)
            writer.writerow([name, figure, len(result.values), *cells, values])
    return output.getvalue()


def _page(parts: list[str], notes: list[str]) -> str:
    listed = "\n".join(f"- {markdown_text(note)}" for note in notes)
    return "\n\n".join([*parts, listed]).rstrip() + "\n"


def _data(plan: Plan) -> str:
    if plan.folds:
        return f"the {plan.split} parts of {plan.folds} folds"
    return f"the {plan.split} split"


def _summary(results: Results) -> str:
    plan = results.plan
    seeds = f"Mean ± standard deviation over {plan.seeds} seeds" if plan.seeds > 1 else "One seed"
    return (
        f"{seeds}, on {_data(plan)}.\n"
        f"Intervals (95%) and two-sided p-values are from {SAMPLES:,} resamples of the documents."
    )


def _tables(results: Results) -> Iterator[Table]:
    for section, title in section_titles().items():
        columns = {
            figure_title(figure.partition(".")[2], section): configs
            for figure, configs in results.figures.items()
            if figure.startswith(f"{section}.")
        }
        rows, comparisons = [], []
        for name in results.plan.configs:
            cells = [configs.get(name) for configs in columns.values()]
            if any(cells):
                rows.append([name, *(_mean(cell) if cell else "" for cell in cells)])
                bounds = (interval_text(cell.interval) if cell else "" for cell in cells)
                rows.append(["  95% interval", *bounds])
            for column, cell in zip(columns, cells, strict=True):
                if cell and (gap := cell.difference):
                    interval = f"{gap.low:+.1f} to {gap.high:+.1f}"
                    row = [f"{name}: {column}", f"{gap.value:+.1f}", interval, f"{gap.p_value:.3f}"]
                    comparisons.append(row)
        if rows:
            yield Table(title, ["", *columns], rows)
        if comparisons:
            header = ["", "Difference", "95% interval", "p"]
            yield Table(f"{title}, against {results.baseline}", header, comparisons)


def _mean(result: Result) -> str:
    deviation = "" if result.deviation is None else f" ± {result.deviation:.1f}"
    return f"{result.mean:.1f}{deviation}"
