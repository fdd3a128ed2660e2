"""`discourse experiment`: train configs over seeds and folds, and compare them."""

import json
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from discourse_plugins.cli.score import Classes
from discourse_plugins.cli.training_stack import require_training_stack

if TYPE_CHECKING:
    from discourse_plugins.training.experiment.plan import Plan

INTERRUPTED = 130


class Split(StrEnum):
    DEV = "dev"
    TEST = "test"


def experiment(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The experiment's folder.")
    ],
    configs: Annotated[
        list[Path] | None,
        typer.Argument(help="The baseline first. With none, DIR's report is made again."),
    ] = None,
    seeds: Annotated[
        int | None,
        typer.Option(
            min=1, max=1000, help="Seeds for each config.", show_default="as DIR has, or 1"
        ),
    ] = None,
    folds: Annotated[
        int | None, typer.Option(min=3, max=1000, help="Cross-validate over this many folds.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Runs to train at a time.")] = 1,
    overrides: Annotated[
        str | None, typer.Option(metavar="JSON", help="AllenNLP overrides for every config.")
    ] = None,
    split: Annotated[Split, typer.Option(help="The split to score.")] = Split.TEST,
    classes: Annotated[
        Classes | None,
        typer.Option(case_sensitive=False, help="Map fine RST relations to these classes."),
    ] = None,
    keep_linked: Annotated[
        bool, typer.Option("--keep-linked", help="Also score implicits linked to explicits.")
    ] = False,
) -> None:
    """Train each config with several seeds, and test its difference from the first.

    Repeat the command to go on after a stop: finished runs are kept.
    """
    from discourse_plugins.training.experiment.plan import (
        Plan,
        config_names,
        load_plan,
        recorded_seeds,
    )
    from discourse_plugins.training.experiment.report import as_text, write_report
    from discourse_plugins.training.experiment.results import collect_results

    changes = _parse_overrides(overrides or "{}")
    seeds = seeds or recorded_seeds(output)
    if configs:
        names = config_names(configs)
        require_training_stack()
        from discourse_plugins.training.experiment.allennlp_runner import evaluate_config

        evaluated = [evaluate_config(path, changes, split) for path in configs]
        plan = Plan(output, dict(zip(names, evaluated, strict=True)), seeds, folds, split)
        _train(plan, jobs)
    elif folds or overrides:
        raise typer.BadParameter("--folds and --overrides need at least one CONFIG")
    else:
        saved = load_plan(output, split)
        plan = Plan(output, saved.configs, seeds, saved.folds, split)
    results = collect_results(plan, classes=classes, keep_linked=keep_linked)
    print(as_text(results), flush=True)
    paths = write_report(results)
    _say(f"wrote {', '.join(map(str, paths))}")


def _train(plan: "Plan", jobs: int) -> None:
    from discourse_plugins.training.experiment.allennlp_runner import AllenNlpRunner
    from discourse_plugins.training.experiment.plan import claimed
    from discourse_plugins.training.experiment.schedule import carry_out

    jobs = max(1, min(jobs, sum(not run.finished for run in plan.runs)))
    # `kill` then stops the runs too, as Ctrl-C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with claimed(plan) as lock:
            carry_out(plan, AllenNlpRunner(plan.root, jobs, lock), jobs, _say)
    except KeyboardInterrupt:
        _say("stopped: repeat the command to go on from here")
        raise typer.Exit(INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _parse_overrides(text: str) -> dict[str, Any]:
    try:
        overrides = json.loads(text)
    except ValueError:
        overrides = None
    if not isinstance(overrides, dict):
        raise typer.BadParameter(
            """it must be a JSON object, such as '{"trainer.num_epochs": 2}'""",
            param_hint="--overrides",
        )
    return overrides


def _say(message: str) -> None:
    # One write, so that the lines of runs that work side by side do not mix.
    sys.stderr.write(f"{message}\n")
