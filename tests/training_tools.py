"""Real configs, run on a tiny random encoder."""

import json
import os
import re
import string
import subprocess
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.params import with_overrides
from transformers import BertConfig, BertModel, BertTokenizerFast

import discourse_plugins.plugin  # noqa: F401

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "fixtures" / "sample"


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
    """The config in training_configs/, on this encoder, on the CPU, for one epoch."""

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


def train(config, folder, **options):
    """AllenNLP's own training, in this process. Gives the archive's path."""
    with chdir(ROOT):
        train_model(Params(config), folder, file_friendly_logging=True, **options)
    return folder / "model.tar.gz"


def allennlp(*arguments, **variables):
    """The `allennlp` command, in a new process."""
    return subprocess.run(
        [sys.executable, "-m", "allennlp", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"OMP_NUM_THREADS": "1"} | variables,
        capture_output=True,
        text=True,
    )
