"""Two workers, and `--recover`, against one worker that was never stopped."""

import json
import multiprocessing
import re
from functools import cache

import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.training import Checkpointer
from allennlp.training.trainer import TrainerCheckpoint

from tests.training import in_workers
from tests.training_tools import ROOT, SAMPLE, train, with_resolver

# The other document models have only heads and gates that these have too.
MODELS = ["rst_nocoref", "rst_coreffeats", "rst_multitask", "joint"]
# Three documents, so one of two workers gets a filler.
DEV = str(SAMPLE / "dev.jsonl")
# The overrides that the manual gives.
TWO_WORKERS = json.loads(
    re.findall(r"""'({"distributed".*)'""", (ROOT / "docs" / "training.md").read_text("utf-8"))[0]
)


def without_chance(value):
    if not isinstance(value, dict):
        return value
    value = {key: without_chance(item) for key, item in value.items()}
    if value.get("type") == "windowed_transformer":
        value |= {"piece_dropout": 0, "window_jitter": 0, "bfloat16": False}
    return value | ({"exploration": 0} if "exploration" in value else {})


@pytest.fixture(scope="module")
def config(tiny_encoder, tmp_path_factory):
    """Two epochs over four documents, in which two documents make an update."""
    data = tmp_path_factory.mktemp("data") / "train.jsonl"
    data.write_text("\n".join((SAMPLE / "train.jsonl").read_text().splitlines()[:4]))

    def config(name, workers, is_cut):
        config = without_chance(with_resolver(name, tiny_encoder, {"test_data_path": None}))
        config["data_loader"]["shuffle"] = False
        if name == "rst_multitask":
            config["train_data_path"] = {"rst": str(data), "coreference": str(data)}
            config["data_loader"]["scheduler"] |= {
                "probabilities": {"rst": 0.5, "coreference": 0.5},
                "batch_size": 2 // workers,
            }
        else:
            config["train_data_path"] = str(data)
            config["data_loader"]["batch_size"] = 2 // workers
        names = ["without_dropout", *["power_cut"] * is_cut]
        config["trainer"] |= {"num_epochs": 2, "callbacks": [{"type": name} for name in names]}
        return config | (TWO_WORKERS if workers == 2 else {})

    return config


@pytest.fixture(scope="module")
def unbroken(config, tmp_path_factory):
    return cache(lambda name: train(config(name, 1, False), tmp_path_factory.mktemp(name)).parent)


@pytest.fixture
def quick_workers(monkeypatch):
    """Workers fork from a server that has imported AllenNLP once, and do not each import it."""

    def spawn(worker, args, nprocs):
        torch.multiprocessing.start_processes(
            in_workers.work, (worker, args), nprocs, start_method="forkserver"
        )

    multiprocessing.set_forkserver_preload(["allennlp.commands", "discourse_plugins.plugin"])
    monkeypatch.setattr(torch.multiprocessing, "spawn", spawn)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


def figures(folder, prefix):
    metrics = json.loads((folder / "metrics.json").read_text())
    found = {key.removeprefix(prefix): metrics[key] for key in metrics if key.startswith(prefix)}
    assert found["loss"] > 0 and len(found) > 1
    return found


def cut_and_recovered(config, folder):
    with pytest.raises(Exception, match="power cut"):
        train(config, folder)
    assert not (folder / "metrics_epoch_1.json").exists()
    first_epoch = (folder / "metrics_epoch_0.json").read_text()
    archive = train(config, folder, recover=True)
    assert (folder / "metrics_epoch_0.json").read_text() == first_epoch  # it holds a duration
    return archive


@pytest.mark.parametrize("name", MODELS)
def test_a_recovered_run_ends_where_an_unbroken_one_does(name, config, unbroken, tmp_path):
    cut_and_recovered(config(name, 1, True), tmp_path)
    for weights in ("model_state_e2_b0.th", "best.th"):
        torch.testing.assert_close(
            torch.load(tmp_path / weights), torch.load(unbroken(name) / weights), rtol=0, atol=0
        )


@pytest.mark.parametrize("name", MODELS)
def test_two_workers_recover_and_learn_and_score_as_one_does(
    name, config, unbroken, tmp_path, quick_workers
):
    archive = cut_and_recovered(config(name, 2, True), tmp_path)
    assert figures(tmp_path, "validation_") == pytest.approx(
        figures(unbroken(name), "validation_"), rel=1e-3
    )
    assert figures(tmp_path, "best_validation_") == pytest.approx(
        evaluate_from_archive(archive, DEV), rel=1e-5
    )


def test_a_save_that_dies_leaves_the_last_checkpoint_in_use(tmp_path, monkeypatch):
    class Trainer:
        epochs = 1

        def get_checkpoint_state(self):
            state = {"epochs_completed": self.epochs, "batches_in_epoch_completed": 0}
            return TrainerCheckpoint({"weight": self.epochs}, state)

    def die_in_the_model_file(contents, path, save=torch.save):
        save(contents, path)
        if "weight" in contents:
            with open(path, "r+b") as file:
                file.truncate(10)
            raise OSError("no space left")

    trainer = Trainer()
    checkpointer = Checkpointer.by_name("atomic")(tmp_path, keep_most_recent_by_count=1)
    checkpointer.save_checkpoint(trainer)
    trainer.epochs = 2
    monkeypatch.setattr(torch, "save", die_in_the_model_file)
    with pytest.raises(OSError):
        checkpointer.save_checkpoint(trainer)
    assert checkpointer.load_checkpoint().model_state == {"weight": 1}
