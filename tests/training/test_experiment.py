"""Experiments, with a stand-in for AllenNLP so that nothing trains."""

import csv
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.cli.training_stack import require_training_stack
from discourse_plugins.errors import DiscourseError, InputError, ModelError
from discourse_plugins.formats.files import write_document
from discourse_plugins.scoring import bootstrap
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.training.experiment import allennlp_runner
from discourse_plugins.training.experiment.plan import Plan, claimed, config_names
from discourse_plugins.training.experiment.report import write_report
from discourse_plugins.training.experiment.results import collect_results
from discourse_plugins.training.experiment.schedule import carry_out

DOCUMENTS = 20


@pytest.fixture(autouse=True)
def fewer_resamples(monkeypatch):
    monkeypatch.setattr(bootstrap, "SAMPLES", 300)


def document(number, nuclearity="NS"):
    return Document(
        "Ana left, she said",
        f"doc{number}",
        edus=[(0, 9), (10, 18)],
        rst=[RstNode((0, 2), 1, nuclearity, "attribution")],
        clusters=[[(0, 3), (10, 13)]],
    )


def checkpoint(folder, epoch):
    folder.mkdir(parents=True, exist_ok=True)
    for part in ("model", "training"):
        with zipfile.ZipFile(folder / f"{part}_state_e{epoch}_b0.th", "w") as file:
            file.writestr("data.pkl", "state")


class StandIn:
    """Gets right the first `right + seed` documents. `faults` maps a run to what it raises."""

    def __init__(self, faults=None):
        self.faults, self.trained, self.stopped = faults or {}, [], False

    def train(self, run, recover):
        assert recover or not run.folder.exists()
        self.trained.append((str(run), recover))
        checkpoint(run.folder, 1)
        run.archive.touch()  # AllenNLP leaves one even when it is interrupted
        if fault := self.faults.get(str(run)):
            raise fault

    def predict(self, run, output):
        right = run.config["right"] + run.seed
        guesses = (document(n, "NS" if n < right else "SN") for n in self.numbers(run))
        output.write_text("".join(map(write_document, guesses)))

    def gold(self, run):
        return map(document, self.numbers(run))

    def numbers(self, run):
        return range(run.fold or 0, run.config.get("documents", DOCUMENTS), run.folds or 1)

    def stop(self):
        self.stopped = True


def plan_of(root, seeds=2, folds=None, split="test", **rights):
    configs = {name: {"right": right} for name, right in (rights or {"a": 4, "b": 14}).items()}
    return Plan(root, configs, seeds, folds, split)


def carried_out(plan, runner=None, jobs=1):
    runner = runner or StandIn()
    with claimed(plan):
        carry_out(plan, runner, jobs, lambda message: None)
    return runner.trained


def command(*arguments):
    words = ["experiment", *map(str, arguments)]
    return CliRunner().invoke(build_app(("experiment",)), words, catch_exceptions=False)


def test_a_stopped_experiment_goes_on_without_repeating_finished_runs(tmp_path):
    plan, first = plan_of(tmp_path), StandIn({"b seed 2": KeyboardInterrupt()})
    with pytest.raises(KeyboardInterrupt):
        carried_out(plan, first)
    assert first.stopped
    assert carried_out(plan) == [("b seed 2", True)]
    assert carried_out(plan) == []


def test_a_failed_run_costs_only_itself(tmp_path):
    plan = plan_of(tmp_path)
    with pytest.raises(ModelError, match="1 of 4 runs failed: a seed 1"):
        carried_out(plan, StandIn({"a seed 1": ModelError("out of memory")}))
    assert [run.finished for run in plan.runs] == [False, True, True, True]
    with pytest.raises(DiscourseError, match="1 of 4 runs have no test predictions"):
        collect_results(plan)


@pytest.mark.parametrize(("epochs", "recover"), [([1], False), ([1, 2], True)])
def test_a_checkpoint_that_was_cut_short_is_not_used(tmp_path, epochs, recover):
    plan = plan_of(tmp_path, seeds=1, a=4)
    with claimed(plan):
        folder = plan.runs[0].folder
    for epoch in epochs:
        checkpoint(folder, epoch)
    last = folder / f"training_state_e{epochs[-1]}_b0.th"
    last.write_bytes(last.read_bytes()[:40])
    assert carried_out(plan) == [("a seed 1", recover)]
    assert not list(folder.glob("*_e2_*"))


def test_jobs_train_side_by_side(tmp_path):
    together = threading.Barrier(2, timeout=60)

    class Meeting(StandIn):
        def train(self, run, recover):
            together.wait()
            super().train(run, recover)

    assert len(carried_out(plan_of(tmp_path), Meeting(), jobs=2)) == 4


def test_more_seeds_configs_and_splits_reuse_what_is_trained(tmp_path):
    carried_out(plan_of(tmp_path, seeds=1, a=4))
    assert [name for name, _ in carried_out(plan_of(tmp_path))] == [
        "b seed 1",
        "a seed 2",
        "b seed 2",
    ]
    on_dev = plan_of(tmp_path, split="dev")
    assert carried_out(on_dev) == [] and all(run.finished for run in on_dev.runs)


def test_a_deleted_archive_never_costs_the_predictions(tmp_path):
    plan = plan_of(tmp_path, seeds=1, a=4)
    carried_out(plan)
    plan.runs[0].archive.unlink()
    with pytest.raises(ModelError):
        carried_out(plan_of(tmp_path, seeds=1, split="dev", a=4))
    assert plan.runs[0].finished


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"a": 5, "b": 14}, "its a differs in right"),
        ({"a": 4, "c": 14}, "it has runs of b"),
        ({"folds": 2}, "it has no folds"),
    ],
)
def test_another_experiments_folder_is_left_as_it_is(tmp_path, changes, message):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    carried_out(plan_of(tmp_path))
    before = contents()
    with pytest.raises(DiscourseError, match=f"holds another experiment: {message}"):
        carried_out(plan_of(tmp_path, **changes))
    assert contents() == before


def test_a_config_that_never_trained_may_be_mended(tmp_path):
    with claimed(plan_of(tmp_path, a="typo")):
        pass
    assert len(carried_out(plan_of(tmp_path, a=4))) == 2


def test_a_folder_of_other_files_or_one_in_use_is_refused(tmp_path):
    with claimed(plan_of(tmp_path / "busy")), pytest.raises(DiscourseError, match="still working"):
        carried_out(plan_of(tmp_path / "busy"))
    with pytest.raises(DiscourseError, match="neither an empty folder nor an experiment"):
        carried_out(plan_of(tmp_path))
    assert [path.name for path in tmp_path.iterdir()] == ["busy"]


def test_config_names(tmp_path):
    paths = [tmp_path / name for name in ("gum/a.jsonnet", "paper/a.jsonnet", "gum/b.jsonnet")]
    assert config_names(paths) == ["gum-a", "paper-a", "b"]
    with pytest.raises(DiscourseError, match="given twice"):
        config_names([paths[0], paths[0]])


def test_each_run_has_its_seed_and_fold(tmp_path):
    readers = {"dataset_reader": {"type": "r"}, "validation_dataset_reader": {"type": "r"}}
    split = {"type": "fold", "fold": 2, "folds": 3}
    assert Plan(tmp_path, {"a": readers}, 2, 3).runs[-1].overrides == {
        **dict.fromkeys(["random_seed", "numpy_seed", "pytorch_seed"], 2),
        **{f"{reader}.split": split for reader in readers},
    }


def test_a_fold_reaches_each_task_and_the_resolver(tmp_path):
    tasks = {"type": "multitask", "readers": {"rst": {"type": "r"}, "coreference": {"type": "r"}}}
    config = {"dataset_reader": tasks, "model": {"resolver": {"dataset_reader": {"type": "r"}}}}
    overrides = Plan(tmp_path, {"a": config}, 1, 3).runs[0].overrides
    assert {key for key in overrides if not key.endswith("seed")} == {
        "dataset_reader.readers.rst.split",
        "dataset_reader.readers.coreference.split",
        "model.resolver.dataset_reader.split",
    }


def real_gold(root, path, folds=None, **reader):
    config = {"dataset_reader": {"type": "discourse_corpus", **reader}, "test_data_path": str(path)}
    runner = allennlp_runner.AllenNlpRunner(root, jobs=1, lock=0)
    return [runner.gold(run) for run in Plan(root, {"a": config}, 1, folds).runs]


def test_the_folds_test_every_document_once(tmp_path):
    for part, numbers in {"train": range(5), "dev": [5], "test": [6]}.items():
        documents = (Document(f"Text {number}.", str(number)) for number in numbers)
        (tmp_path / f"{part}.jsonl").write_text("".join(map(write_document, documents)))
    folds = real_gold(tmp_path, tmp_path / "test.jsonl", folds=3)
    assert sorted(one.id for fold in folds for one in fold) == list("0123456")


def test_a_parsers_gold_has_the_clusters_that_veins_need(tmp_path, gum):
    (documents,) = real_gold(tmp_path, gum / "test", layers=["rst"])
    assert all(one.rst and one.clusters for one in documents)


@pytest.mark.parametrize("folds", [None, 3])
def test_results_find_a_planted_difference_and_no_other(tmp_path, folds):
    plan = plan_of(tmp_path, folds=folds, a=4, same=4, better=14)
    carried_out(plan)
    results = collect_results(plan)
    full = results.figures["parseval.full"]
    assert (full["a"].values, full["a"].difference) == ([25, 30], None)
    assert full["a"].deviation == pytest.approx(12.5**0.5)
    assert (full["same"].difference.value, full["same"].difference.p_value) == (0, 1)
    assert full["better"].difference.value == 50 and full["better"].difference.p_value < 0.01
    # The EDUs and clusters were passed through, so they are no result.
    assert {name.split(".")[0] for name in results.figures} == {"parseval", "rst_parseval", "veins"}
    assert any("EDUs, clusters" in note for note in results.notes)


def test_configs_with_other_documents_are_not_compared(tmp_path):
    plan = Plan(tmp_path, {"a": {"right": 4}, "b": {"right": 4, "documents": 12}}, 1)
    carried_out(plan)
    results = collect_results(plan)
    assert results.figures["parseval.full"]["b"].difference is None
    assert any(note.startswith("b: Its documents") for note in results.notes)


def test_the_report_is_made_again_from_the_documents_alone(tmp_path):
    carried_out(plan_of(tmp_path / "trained"))
    light = shutil.ignore_patterns("*.th", "*.gz", "trained", "config.json")
    root = shutil.copytree(tmp_path / "trained", tmp_path / "copy", ignore=light)
    assert "27.5 ± 3.5" in command("-o", root).stdout
    assert "| b: Full | +50.0 |" in (root / "results.md").read_text()
    with open(root / "results.csv") as file:
        rows = {(row["config"], row["figure"]): row for row in csv.DictReader(file)}
    assert float(rows["b", "parseval.full"]["mean"]) == 77.5
    assert (root / "results.png").read_bytes().startswith(b"\x89PNG")


def test_unreadable_gold_shows_before_training(tmp_path):
    class Missing(StandIn):
        def gold(self, run):
            raise InputError("no such folder")

    runner = Missing()
    with pytest.raises(ModelError, match="4 of 4 runs failed"):
        carried_out(plan_of(tmp_path), runner)
    assert runner.trained == []


class RelationFinder(StandIn):
    """Each document has two relations in one sentence, the second with a gap in its Arg1."""

    PLAIN = Relation("Implicit", ((0, 1),), ((2, 3),), "Contingency.Cause")
    GAPPED = Relation("Implicit", ((4, 5), (8, 9)), ((6, 7),), "Expansion.Manner")

    def document(self, number, *relations):
        return Document("a b c d e", f"doc{number}", sentences=[(0, 9)], relations=relations)

    def gold(self, run):
        return (self.document(n, self.PLAIN, self.GAPPED) for n in self.numbers(run))

    def predict(self, run, output):
        found = (
            self.document(n, self.PLAIN, *[self.GAPPED] * (n < run.config["right"]))
            for n in self.numbers(run)
        )
        output.write_text("".join(map(write_document, found)))


def test_cross_validation_gives_the_second_papers_reports(tmp_path):
    plan = plan_of(tmp_path, folds=2, tagger=0, pairs=10)
    carried_out(plan, RelationFinder())
    results = collect_results(plan)
    gapped = results.figures["hard_cases.discontinuous"]
    assert (gapped["tagger"].mean, gapped["pairs"].mean) == (0, 50)
    assert gapped["pairs"].difference.p_value < 0.01
    assert results.figures["hard_cases.several_in_sentence"]["pairs"].mean == 75
    assert tmp_path / "confusion-pairs.png" in write_report(results)
    details = (tmp_path / "details.md").read_text().partition("## pairs")[2]
    assert "| Expansion.Manner | 66.7 (" in details and "### Tags" in details


@pytest.fixture
def started(monkeypatch):
    """Each AllenNLP command that is started, with its environment. None of them runs."""
    commands = []

    def start(words, *, env, **options):
        commands.append((list(map(str, words)), env))
        if "predict" in words:
            with open(words[words.index("--output-file") + 1], "w") as output:
                output.write(write_document(document(0)))
        else:
            words[words.index("-s") + 1].mkdir()
        return SimpleNamespace(wait=lambda: 0)

    fake = SimpleNamespace(Popen=start, DEVNULL=subprocess.DEVNULL)
    monkeypatch.setattr(allennlp_runner, "subprocess", fake)
    monkeypatch.setattr(allennlp_runner.AllenNlpRunner, "gold", lambda self, run: [document(0)])
    monkeypatch.delenv("DISCOURSE_CACHE", raising=False)
    return commands


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "a.jsonnet"
    path.write_text(
        "{dataset_reader: {type: 'r'}, validation_data_path: 'DEV', test_data_path: 'TEST',"
        " trainer: {num_epochs: 1 + 1}}"
    )
    return path


@pytest.mark.parametrize(
    ("overrides", "gpus", "device"),
    [
        ({"trainer.cuda_device": 1}, 2, "1"),
        ({"trainer.cuda_device": -1}, 2, "-1"),
        ({"distributed": {"cuda_devices": [2, 3]}}, 4, "2"),
        ({}, 1, "0"),
        ({}, 0, "-1"),
    ],
)
def test_prediction_uses_the_device_of_training(
    tmp_path, monkeypatch, started, config, overrides, gpus, device
):
    monkeypatch.setattr("torch.cuda.device_count", lambda: gpus)
    monkeypatch.setattr("discourse_plugins.training.experiment.report.draw_results", print)
    command(config, "-o", tmp_path / "out", "--overrides", json.dumps(overrides))
    words, _ = started[-1]
    assert words[words.index("--cuda-device") + 1] == device


def test_every_run_gets_the_overrides_the_split_and_the_shared_cache(tmp_path, started, config):
    root = tmp_path / "out"
    call = config, "-o", root, "--overrides", '{"trainer.patience": 3}', "--split", "dev"
    command(*call, "--seeds", 2)
    assert [words[3] for words, _ in started] == ["train", "predict"] * 2
    for words, environment in started:
        assert environment["DISCOURSE_CACHE"] == str(root.resolve() / "shared")
        if words[3] == "train":
            with open(words[4]) as file:
                assert json.load(file)["trainer"] == {"num_epochs": 2, "patience": 3}
        else:
            assert words[5] == "DEV"
    assert "DISCOURSE_CACHE" not in os.environ
    # Leaving out --seeds must not shrink the experiment.
    assert "over 2 seeds" in command(*call).stdout and len(started) == 4
    assert (root / "results-dev.md").exists() and not (root / "results.md").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no such config"),
        ("{a: std.extVar('NOT_SET_ANYWHERE')}", "NOT_SET_ANYWHERE"),
        ("{dataset_reader: {type: 'r'}}", "no test_data_path"),
    ],
)
def test_a_bad_config_is_refused_before_anything_is_written(tmp_path, config, text, message):
    other = tmp_path / "b.jsonnet"
    if text:
        other.write_text(text)
    with pytest.raises(DiscourseError, match=message):
        command(config, other, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("option", [("--overrides", "[1"), ("--folds", "2"), ("--seeds", "0")])
def test_wrong_calls(tmp_path, option):
    assert command("a.jsonnet", "-o", tmp_path / "out", *option).exit_code == 2
    assert not (tmp_path / "out").exists()


def test_a_light_install_is_told_what_to_add(monkeypatch):
    monkeypatch.setitem(sys.modules, "allennlp", None)
    with pytest.raises(DiscourseError, match=r"pip install --no-deps allennlp==2\.10\.1"):
        require_training_stack()
