import json
import multiprocessing
from functools import partial

import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.common.checks import ConfigurationError
from allennlp.training import GradientDescentTrainer

from discourse_plugins.errors import InputError
from tests.training_tools import SAMPLE, configured, train

DEV = str(SAMPLE / "dev.jsonl")


@pytest.mark.parametrize("name", ["tagger_tuned_tree", "senses_tree"])
def test_two_workers_score_each_document_once(tiny_encoder, tmp_path, monkeypatch, name):
    # Workers fork from a server that has imported AllenNLP once.
    multiprocessing.set_forkserver_preload(["allennlp.commands", "discourse_plugins.plugin"])
    fork = partial(torch.multiprocessing.start_processes, start_method="forkserver")
    monkeypatch.setattr(torch.multiprocessing, "spawn", fork)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    overrides = {
        "distributed": {"cuda_devices": [-1, -1]},
        "trainer.num_epochs": 3,
        "trainer.optimizer": {"type": "adam", "lr": 0.03},
        # Eleven documents, so that one worker gets a filler, and ones that the model gets right.
        "validation_data_path": str(tmp_path / "seen.jsonl"),
    }
    lines = (SAMPLE / "train.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "seen.jsonl").write_text("".join(lines[:11]))
    config = configured(name, tiny_encoder, overrides)
    del config["trainer"]["cuda_device"]
    archive = train(config, tmp_path / "run")
    shared = json.loads(archive.with_name("metrics.json").read_text())
    alone = evaluate_from_archive(archive, overrides["validation_data_path"])
    del alone["loss"]
    assert all(alone.values())
    assert {figure: shared[f"best_validation_{figure}"] for figure in alone} == pytest.approx(alone)


@pytest.mark.parametrize("name", ["tagger_glove", "tagger_frozen_tree", "senses"])
def test_a_stopped_run_goes_on_from_its_checkpoint(tiny_encoder, tmp_path, monkeypatch, name):
    monkeypatch.delenv("GLOVE", raising=False)
    train_epoch, started = GradientDescentTrainer._train_epoch, []

    def stopped_once(trainer, epoch):
        weights = {key: value.clone() for key, value in trainer.model.state_dict().items()}
        started.append((epoch, weights))
        if len(started) == 2:
            raise MemoryError
        return train_epoch(trainer, epoch)

    monkeypatch.setattr(GradientDescentTrainer, "_train_epoch", stopped_once)
    with pytest.raises(MemoryError):
        train(configured(name, tiny_encoder, {"trainer.num_epochs": 2}), tmp_path)
    archive = train(
        configured(name, tiny_encoder, {"trainer.num_epochs": 2}), tmp_path, recover=True
    )
    # AllenNLP passes through a finished epoch again, and must learn nothing in it.
    epochs, (_, at_stop, *after_restart) = zip(*started, strict=True)
    assert epochs == (0, 1, 0, 1)
    torch.testing.assert_close(after_restart, [at_stop, at_stop], rtol=0, atol=0)
    assert evaluate_from_archive(archive, DEV)["loss"] > 0


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("tagger_tuned", {"model.tree_encoder": {}}, "set the reader's `trees` too"),
        ("senses", {"model.tree_encoder": {}}, "set the reader's `trees` too"),
        ("senses", {"model.encoder.window": 9999}, "window must be from .* to 512, not 9999"),
        ("tagger_tuned", {"data_loader.batch_sampler.empty_share": 30}, "from 0 to 1, not 30"),
        ("relations_pipeline", {"model.selection": "best"}, "confidence or frequency, not 'best'"),
        ("tagger_tuned", {"dataset_reader.whole_documents": True}, "`whole_documents` to false"),
        ("senses", {"validation_dataset_reader": None}, "is scored on whole documents"),
    ],
)
def test_a_wrong_setting_is_named(tiny_encoder, tmp_path, name, overrides, message):
    with pytest.raises(ConfigurationError, match=message):
        train(configured(name, tiny_encoder, overrides), tmp_path)


def test_a_missing_classifier_is_named(tiny_encoder, tmp_path):
    overrides = {"model.classifier": {"archive": "senses.tar.gz"}}
    with pytest.raises(InputError, match=r"senses\.tar\.gz: the classifier's archive does not"):
        train(configured("relations_pipeline", tiny_encoder, overrides), tmp_path)
