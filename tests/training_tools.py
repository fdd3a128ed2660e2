"""Real configs, run on a tiny random encoder."""

import copy
import json
import logging
import os
import re
import string
import subprocess
import sys
import tarfile
from collections import Counter
from contextlib import chdir, contextmanager
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import torch
from allennlp.commands import main
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.params import with_overrides
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor
from transformers import BertConfig, BertModel, BertTokenizerFast

import discourse_plugins.plugin  # noqa: F401
from discourse_plugins.formats.files import read_documents

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "fixtures" / "sample"
# Each corpus's variable, with its imitation in fixtures/.
CORPORA = {name: f"fixtures/{name.lower()}" for name in ("GUM", "RST_DT", "ONTONOTES", "PDTB3")}
PARSERS = [
    "rst_nocoref",
    "rst_coreffeats",
    "rst_coreffeats_gold",
    "rst_multitask",
    "rst_contextual",
]
DOCUMENT_MODELS = [*PARSERS, "coref", "segmenter", "joint"]


def sample(split):
    return list(read_documents(SAMPLE / f"{split}.jsonl"))


def decisions(document):
    """An analysis without its confidences, whose last digits vary with the processor."""
    return (
        document.sentences,
        document.edus,
        [(node.span, node.split, node.nuclearity, node.relation) for node in document.rst],
        [(relation.arg1, relation.arg2, relation.sense) for relation in document.relations],
        document.clusters,
    )


def write_tiny_encoder(folder):
    texts = [json.loads(line)["text"] for line in (SAMPLE / "train.jsonl").read_text().splitlines()]
    common = Counter(re.findall("[a-z]{2,}", " ".join(texts).lower())).most_common(300)
    characters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *string.punctuation]
    pieces += [f"##{character}" for character in characters] + [word for word, _ in common]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    BertModel(BertConfig(len(pieces), num_hidden_layers=1, **sizes)).save_pretrained(folder)
    return str(folder)


def configured(name, encoder, overrides=None, variables=None):
    """The config in training_configs/, on this encoder, on the CPU, for one epoch.

    An absolute path names a config anywhere else.
    """

    def shrunk(value):
        if isinstance(value, list):
            return [shrunk(item) for item in value]
        if isinstance(value, str) and value.startswith("fixtures/"):
            return str(ROOT / value)
        if not isinstance(value, dict):
            return value
        value = {key: shrunk(item) for key, item in value.items()}
        if "model_name" in value:
            value["model_name"] = encoder
        if "num_epochs" in value:
            value |= {"num_epochs": 1, "cuda_device": -1}
        return value

    file = ROOT / "training_configs" / f"{name}.jsonnet"
    config = Params.from_file(str(file), ext_vars=variables).as_dict(quiet=True)
    return with_overrides(shrunk(config), overrides or {})


@contextmanager
def logging_restored():
    """AllenNLP's commands take over the root logger, and keep it."""
    root = logging.getLogger()
    handlers, level, hook = root.handlers[:], root.level, sys.excepthook
    try:
        yield
    finally:
        for handler in set(root.handlers) - set(handlers):
            handler.close()
        root.handlers[:], sys.excepthook = handlers, hook
        root.setLevel(level)


def uncompressed_archives():
    """Compressing a tiny model's weights can take longer than training it."""
    quick = SimpleNamespace(open=partial(tarfile.open, compresslevel=0))
    return patch("allennlp.models.archival.tarfile", quick)


def train(config, folder, **options):
    """AllenNLP's own training, in this process. Gives the archive's path."""
    with chdir(ROOT), logging_restored(), uncompressed_archives():
        train_model(Params(copy.deepcopy(config)), folder, file_friendly_logging=True, **options)
    return folder / "model.tar.gz"


def train_attached_here(monkeypatch):
    """Attached configs train in this process, which saves an import each. Gives a list of them."""
    configs = []

    def run(config, folder, role):
        configs.append(config)
        train(config, folder.absolute(), force=True)

    monkeypatch.setattr("discourse_plugins.models.attached._run_training", run)
    monkeypatch.delenv("DISCOURSE_CACHE", raising=False)
    return configs


def with_resolver(name, encoder, overrides=None, variables=None):
    """As `configured`, with the one trained resolver in place of any that would be trained."""
    config = configured(name, encoder, variables=variables)
    if "clusters" in config["model"]:
        # The paper's resolver has no word shapes, and MultiTask shares its embedder.
        resolver = trained("paper/coref" if name.startswith("paper/") else "coref", encoder)
        config["model"]["clusters"] = {"resolver": {"archive": str(resolver)}}
    return with_overrides(config, overrides or {})


@cache
def trained(name, encoder):
    """The config's archive, trained once. The resolver learns long enough to find clusters."""
    by_heart = {
        "trainer.num_epochs": 8,
        "trainer.optimizer": {"type": "fused_adamw", "lr": 0.01},
        "validation_data_path": None,
    }
    config = with_resolver(name, encoder, by_heart if name == "coref" else {}, CORPORA)
    return train(config, Path(f"{encoder}-runs", name))


@cache
def predictor(name, encoder):
    """The Predictor of `trained`. A parser has the trained segmenter attached."""
    overrides = {}
    if name in PARSERS:
        overrides["model.segmenter"] = {"archive": str(trained("segmenter", encoder))}
    return Predictor.from_archive(load_archive(trained(name, encoder), overrides=overrides))


def allennlp_here(*arguments):
    """The `allennlp` command, in this process, where the plugin is imported already."""
    with (
        patch("sys.argv", ["allennlp", *map(str, arguments)]),
        patch("allennlp.commands.import_plugins"),
        patch("allennlp.commands.import_module_and_submodules"),
        logging_restored(),
        uncompressed_archives(),
    ):
        main()


def allennlp(*arguments, **variables):
    """The `allennlp` command, in a new process."""
    return subprocess.run(
        [sys.executable, "-m", "allennlp", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"OMP_NUM_THREADS": "1"} | variables,
        capture_output=True,
        text=True,
    )
