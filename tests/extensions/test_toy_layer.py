"""A layer that another package adds is trained, exported, parsed and scored."""

import importlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from allennlp.common import Registrable

import discourse_plugins
from discourse_plugins.decoding.decoder import DECODERS
from discourse_plugins.errors import ModelError
from discourse_plugins.extensions import ENTRY_POINTS
from discourse_plugins.modules.heads.head import DocumentHead
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.scoring.scorers import SCORERS
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.training.export import export_archive
from tests.training_tools import ROOT, configured, sample, train

HERE = Path(__file__).parent
# A tiny random encoder can learn its training texts, but whether it generalises is luck.
TEXT = sample("train")[0].text


def with_names(text):
    return {
        "text": text,
        "names": [found.span() for found in re.finditer(r"\b[A-Z][a-z]+\b", text)],
    }


@pytest.fixture(scope="module")
def model(tiny_encoder, tmp_path_factory):
    """Exported while the extension is imported. The registries then forget it again."""
    folder = tmp_path_factory.mktemp("toy")
    lines = (json.dumps(with_names(document.text)) for document in sample("train"))
    (folder / "train.jsonl").write_text("\n".join(lines))
    overrides = {
        "train_data_path": str(folder / "train.jsonl"),
        "validation_data_path": None,
        "model.heads": {"names": {"type": "names"}},
        "model.loss_weights": {},
        "trainer.num_epochs": 15,
        "trainer.optimizer": {"type": "fused_adamw", "lr": 0.01},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(HERE)
        importlib.import_module("toy_layer")
    try:
        archive = train(configured("joint", tiny_encoder, overrides), folder / "run")
        export_archive(archive, folder / "model")
        analyzer = discourse_plugins.load(folder / "model")
        found = analyzer(TEXT)
        report = score_documents([found.replace(names=with_names(TEXT)["names"])], [found])
        return folder / "model", analyzer.layers, list(found.names), report
    finally:
        del LAYERS["names"], DECODERS["names_by_word"], SCORERS["names"], sys.modules["toy_layer"]
        del Registrable._registry[DocumentHead]["names"]


def test_the_layer_is_learnt_and_scored(model):
    _, layers, names, report = model
    assert layers == ("names",)
    assert names == with_names(TEXT)["names"] != []
    assert report["names"] == {"f1": 100}


def test_the_command_finds_an_installed_extension(model, tmp_path):
    (metadata := tmp_path / "toy-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{ENTRY_POINTS}]\ntoy = toy_layer\n")
    result = subprocess.run(
        [sys.executable, "-m", "discourse_plugins", "parse", "-", "--model", model[0]],
        input=TEXT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, HERE, ROOT]))},
        capture_output=True,
        text=True,
        check=True,
    )
    assert list(map(tuple, json.loads(result.stdout)["names"])) == with_names(TEXT)["names"]


def test_without_the_extension_the_model_says_what_it_needs(model):
    with pytest.raises(ModelError, match="needs the decoder 'names_by_word'"):
        discourse_plugins.load(model[0])
