"""An experiment's results as tables: for the terminal, in Markdown and in CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from discourse_plugins.formats.text import write_atomically
from discourse_plugins.scoring.bootstrap import SAMPLES
from discourse_plugins.scoring.report_tables import TITLES, figure_title
from discourse_plugins.scoring.tables import Table, markdown_text
from discourse_plugins.training.experiment.plot import draw_results
from discourse_plugins.training.experiment.results import Result, Results

_CSV_HEADER = (
    "config", "figure", "seeds", "mean", "deviation", "low", "high",
    "difference", "difference_low", "difference_high", "p_value", "values",
)  # fmt: skip


def write_report(results: Results) -> list[Path]:
    """Write the Markdown, the CSV and the plot into the experiment's folder."""
    plan = results.plan
    stem = "results" if plan.split == "test" else f"results-{plan.split}"
    paths = [plan.root / f"{stem}.{suffix}" for suffix in ("md", "csv", "png")]
    write_atomically(paths[0], as_markdown(results))
    write_atomically(paths[1], as_csv(results))
    draw_results(results, paths[2])
    return paths


def as_text(results: Results) -> str:
    tables = (table.as_text() for table in _tables(results))
    return "\n\n".join([_summary(results), *tables, "\n".join(results.notes)]).rstrip()


def as_markdown(results: Results) -> str:
    tables = (table.as_markdown() for table in _tables(results))
    notes = "\n".join(f"- {markdown_text(note)}" for note in results.notes)
    return "\n\n".join([_summary(results), *tables, notes]).rstrip() + "\n"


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


def _summary(results: Results) -> str:
    plan = results.plan
    data = (
        f"the {plan.split} parts of {plan.folds} folds" if plan.folds else f"the {plan.split} split"
    )
    seeds = f"Mean ± standard deviation over {plan.seeds} seeds" if plan.seeds > 1 else "One seed"
    return (
        f"{seeds}, on {data}.\n"
        f"Intervals (95%) and two-sided p-values are from {SAMPLES:,} resamples of the documents."
    )


def _tables(results: Results) -> Iterator[Table]:
    for section, title in TITLES.items():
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
                bounds = (
                    "{:.1f} to {:.1f}".format(*cell.interval) if cell else "" for cell in cells
                )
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
