"""A score report laid out for people."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discourse_plugins.scoring.relations import NO_SENSE
from discourse_plugins.scoring.scorers import sections
from discourse_plugins.scoring.tables import Cell, Table

_NAMES = {
    "f1": "F1",
    "arg1_f1": "Arg1 F1",
    "arg2_f1": "Arg2 F1",
    "first_sense_accuracy": "First-sense accuracy",
    "sense_weighted_f1": "Sense weighted F1",
    "weighted_f1": "Weighted F1",
    "both": "Both arguments",
    "several_in_sentence": "Several in a sentence",
    "muc": "MUC",
    "b3": "B3",
    "ceafe": "CEAF-e",
    "conll": "CoNLL",
}


def section_titles() -> dict[str, str]:
    """The title of each row of headline figures, by its key in a report."""
    return {key: section.title for key, (_, section) in sections().items()} | {
        "hard_cases": "Hard cases, recall of both arguments",
        "veins": "Anaphors with an antecedent on their vein, %",
    }


def figure_title(name: str, section: str = "") -> str:
    if (section, name) == ("relations", "f1"):
        return "End-to-end F1"
    return _NAMES.get(name, name.replace("_", " ").capitalize())


def report_tables(report: Mapping[str, Any]) -> list[Table]:
    """The headline table of each layer, then the details."""
    headlines = [_headline(report, section) for section in section_titles() if section in report]
    return headlines + detail_tables(report)


def detail_tables(report: Mapping[str, Any]) -> list[Table]:
    """The tables below the headlines, with any interval in brackets after its figure."""
    cells = _with_intervals(report, report.get("intervals", {}))
    fine = {"Score": cells["parseval_fine"]} if "parseval_fine" in cells else {}
    tables = [
        _grid("Original Parseval with fine labels, F1", fine),
        _grid("Original Parseval by level, F1", cells.get("parseval_by_level", {})),
        _grid(
            "Original Parseval by relation", cells.get("parseval_by_relation", {}), keep_names=True
        ),
        _grid("Coreference by measure", cells.get("coreference_details", {})),
        _grid("Pairs of units by label", cells.get("unit_pairs_by_label", {}), keep_names=True),
    ]
    if details := cells.get("relation_details"):
        tables += _relation_tables(details)
    return [table for table in tables if table.rows]


def interval_text(interval: Sequence[float]) -> str:
    return "{:.1f} to {:.1f}".format(*interval)


def _with_intervals(figures: Any, bounds: Any) -> Any:
    if not bounds:
        return figures
    if isinstance(figures, Mapping):
        return {name: _with_intervals(part, bounds.get(name)) for name, part in figures.items()}
    return f"{figures:.1f} ({interval_text(bounds)})"


def _headline(report: Mapping[str, Any], section: str) -> Table:
    figures, title = dict(report[section]), section_titles()[section]
    if section == "veins":
        title += f" ({figures.pop('anaphors')} anaphors, {figures.pop('clusters')} clusters)"
    rows: list[list[Cell]] = [["Score", *figures.values()]]
    if bounds := report.get("intervals", {}).get(section):
        rows.append(["95% interval", *(interval_text(bounds[name]) for name in figures)])
    return Table(title, ["", *(figure_title(name, section) for name in figures)], rows)


def _relation_tables(details: Mapping[str, Any]) -> Iterator[Table]:
    yield _grid("Arguments, exact match", details["arguments"])
    yield _grid("Tags", details["tags"], keep_names=True)
    yield _grid("Argument order", details["order"], keep_names=True)
    if details["several_in_sentence"]["both"]["gold"]:
        yield _grid("Sentences with several relations", details["several_in_sentence"])
    hard_cases = {name: row for name, row in details["recall"].items() if row["gold"]}
    yield _grid("Recall on the hard cases", hard_cases)
    by_sense = {
        sense: {f"{name}_f1": parts[name]["f1"] for name in ("arg1", "arg2")}
        | {name: parts["both"][name] for name in ("gold", "predicted")}
        for sense, parts in details["arguments_by_sense"].items()
    }
    yield _grid("Arguments by sense", by_sense, keep_names=True)
    yield from _sense_tables(details["senses"])


def _sense_tables(senses: Mapping[str, Any]) -> Iterator[Table]:
    guesses = {name for row in senses["predicted_arguments"]["confusion"].values() for name in row}
    if guesses == {NO_SENSE}:  # A tagger gives no senses, so these tables would be all zeros.
        return
    summary = {
        setting: {name: value for name, value in figures.items() if not isinstance(value, dict)}
        for setting, figures in senses.items()
    }
    yield _grid("Senses", summary)
    for setting, figures in senses.items():
        title = f"Senses on {figure_title(setting).lower()}"
        yield _grid(title, figures["by_sense"], keep_names=True)


def _grid(title: str, rows: Mapping[str, Mapping[str, Cell]], keep_names: bool = False) -> Table:
    header = ["", *map(figure_title, next(iter(rows.values()), ()))]
    names = list(rows) if keep_names else map(figure_title, rows)
    cells = [[name, *row.values()] for name, row in zip(names, rows.values(), strict=True)]
    return Table(title, header, cells)
