"""An experiment's figures, made from its runs' gold and predicted documents alone."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from discourse_plugins.errors import InputError, located
from discourse_plugins.formats.files import read_documents
from discourse_plugins.scoring import bootstrap, scorers
from discourse_plugins.scoring.counts import Counts, total
from discourse_plugins.scoring.report import (
    Comparison,
    compare,
    headline_figures,
    report_of,
)
from discourse_plugins.training.experiment.plan import Plan, Run

GOLD_VEINS, VEINS = "veins.gold_tree", "veins.predicted_tree"

# A model may be given a gold layer and copy it to its output, where it would score 100. For each
# such layer: the prefixes of the figures that show this, and of further figures to leave out then.
_INPUTS = {
    "trees": (("parseval.", "rst_parseval."), ("veins.",)),
    "EDUs": (("segmentation.",), ()),
    "sentences": (("sentences.",), ()),
    "arguments": (("relations.arg",), ("hard_cases.",)),
    "relations": (("relations.",), ("hard_cases.",)),
    "clusters": (("coreference.",), ()),
}
_SENSE_FIGURES = ("relations.sense", "relations.first_sense", "relations.f1")


@dataclass(frozen=True)
class Result:
    """One figure of one config: its value for each seed, and its difference from the baseline."""

    values: list[float]
    interval: tuple[float, float]
    difference: bootstrap.Difference | None

    @property
    def mean(self) -> float:
        return statistics.fmean(self.values)

    @property
    def deviation(self) -> float | None:
        return statistics.stdev(self.values) if len(self.values) > 1 else None


@dataclass(frozen=True)
class Results:
    """`figures[figure][config]`, where a figure is named as `parseval.span` is.

    `details[config]` is a report as `discourse score` makes, of all the config's runs together.
    """

    plan: Plan
    figures: dict[str, dict[str, Result]]
    details: dict[str, dict[str, Any]]
    notes: list[str]

    @property
    def baseline(self) -> str:
        return next(iter(self.plan.configs))


@dataclass(frozen=True)
class _Scored:
    """One config: each seed's counts for the documents in `ids`, and each figure's values."""

    ids: list[str]
    system: list[list[Counts]]
    values: dict[str, list[float]]
    notes: list[str]


def collect_results(
    plan: Plan, *, classes: str | None = None, keep_linked: bool = False
) -> Results:
    if unfinished := [run for run in plan.runs if not run.finished]:
        raise InputError(
            f"{len(unfinished)} of {len(plan.runs)} runs have no {plan.split} predictions yet, "
            f"among them {unfinished[0]}",
            remedy="Name the configs to go on with the experiment.",
            file=plan.root,
        )

    def compared(run: Run) -> Comparison:
        with located(run.predicted):
            sides = read_documents(run.gold), read_documents(run.predicted)
            return compare(*sides, classes=classes, keep_linked=keep_linked)

    scored = {
        name: _score([run for run in plan.runs if run.name == name], compared)
        for name in plan.configs
    }
    baseline = next(iter(scored.values()))
    figures: dict[str, dict[str, Result]] = defaultdict(dict)
    configs_of_note: dict[str, list[str]] = defaultdict(list)
    for name, config in scored.items():
        bounds = bootstrap.intervals(config.system, partial(_figures, list(config.values)))
        shared = [one for one in config.values if one in baseline.values and one != GOLD_VEINS]
        notes, differences = list(config.notes), {}
        if config.ids != baseline.ids:
            notes.append("Its documents are not the baseline's, so the two are not compared.")
        elif config is not baseline and shared:
            differences = bootstrap.paired_bootstrap(
                baseline.system, config.system, partial(_figures, shared)
            )
        for figure, values in config.values.items():
            figures[figure][name] = Result(values, bounds[figure], differences.get(figure))
        for note in dict.fromkeys(notes):
            configs_of_note[note].append(name)
    notes = [f"{', '.join(names)}: {note}" for note, names in configs_of_note.items()]
    details = {name: _details(config) for name, config in scored.items()}
    return Results(plan, dict(figures), details, notes)


def _details(config: _Scored) -> dict[str, Any]:
    sections = {figure.partition(".")[0] for figure in config.values}
    layers = [layer for section, (layer, _) in scorers.sections().items() if section in sections]
    documents = [total(seeds) for seeds in zip(*config.system, strict=True)]
    return report_of(documents, layers, intervals=True)


def _figures(names: list[str], counts: Counts) -> dict[str, float]:
    figures = headline_figures(counts, list(scorers.SCORERS))
    return {name: figures.get(name, 0.0) for name in names}


def _score(runs: list[Run], compared: Callable[[Run], Comparison]) -> _Scored:
    # The folds of one seed are pooled. Parts of one document are drawn together by the bootstrap.
    by_seed: dict[int, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
    layers: set[str] = set()
    notes, has_senses, vein_clusters = [], False, set()
    for run in runs:
        comparison = compared(run)
        for (gold, predicted), counts in zip(comparison.pairs, comparison.counts, strict=True):
            by_seed[run.seed][gold.id].add(counts)
            has_senses |= any(relation.sense for relation in predicted.relations)
        layers.update(comparison.layers)
        notes += comparison.notes
        vein_clusters.add(comparison.vein_clusters)
    ids = sorted(by_seed[runs[0].seed])
    if any(sorted(documents) != ids for documents in by_seed.values()):
        raise InputError(
            f"the seeds of {runs[0].name} were scored on different documents",
            remedy="The data must not change during an experiment: start it in a new folder.",
            file=runs[0].folder.parent,
        )
    system = [[documents[name] for name in ids] for documents in by_seed.values()]
    seeds = [headline_figures(total(run), sorted(layers)) for run in system]
    values = {name: [seed.get(name, 0.0) for seed in seeds] for name in seeds[0]}
    if not has_senses:
        values = _without(values, _SENSE_FIGURES)
    values, inputs = _without_inputs(values)
    if inputs:
        notes.append(f"Left out as input, being equal to gold in every run: {', '.join(inputs)}.")
    if VEINS in values:
        notes.append(f"Veins are judged by {' and '.join(sorted(vein_clusters))} clusters.")
    notes += filter(None, [bootstrap.few_documents_note(len(ids))])
    return _Scored(ids, system, values, notes)


def _without_inputs(values: dict[str, list[float]]) -> tuple[dict[str, list[float]], list[str]]:
    kept, inputs = values, []
    for layer, (telling, following) in _INPUTS.items():
        found = [value for name in values if name.startswith(telling) for value in values[name]]
        if found and all(math.isclose(value, 100) for value in found):
            kept = _without(kept, telling + following)
            inputs.append(layer)
    # Every model predicts some layer. If all are perfect, the input cannot be told from the output.
    return (kept, inputs) if kept else (values, [])


def _without(values: dict[str, list[float]], prefixes: tuple[str, ...]) -> dict[str, list[float]]:
    return {name: value for name, value in values.items() if not name.startswith(prefixes)}
