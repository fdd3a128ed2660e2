"""LitBank, GAP and EWT in one run with GUM, from a setup as a user writes it."""

import json
import math
from fnmatch import fnmatch

from allennlp.data import Vocabulary

from tests.training_tools import ROOT, allennlp_here

CONFIG = """
local joint = import '%(root)s/training_configs/lib/joint.libsonnet';
local setups = import '%(root)s/training_configs/lib/setups.libsonnet';

joint(setups.files('%(root)s/fixtures/gum/%%s') {
  encoder: '%(encoder)s',
  corpora: {
    [name]: { path: '%(root)s/fixtures/' + name + '/train', share: 0.28 }
    for name in ['litbank', 'gap', 'ewt']
  },
}) { trainer+: { num_epochs: 1, cuda_device: -1 } }
"""


def test_one_model_trains_on_all_four(tiny_encoder, tmp_path):
    config, run = tmp_path / "mixed.jsonnet", tmp_path / "run"
    config.write_text(CONFIG % {"root": ROOT.as_posix(), "encoder": tiny_encoder})
    allennlp_here("train", config, "-s", run)
    assert 0 < json.loads((run / "metrics.json").read_text())["training_loss"] < math.inf
    vocabulary = Vocabulary.from_files(run / "vocabulary")
    rows = {name for name in vocabulary.get_namespaces() if fnmatch(name, "ewt.*_tags")}
    assert rows == {"ewt.xpos_tags", "ewt.deprel_tags", "ewt.head_tags"}
    assert "JJ" in vocabulary.get_token_to_index_vocabulary("xpos_tags")  # only EWT has it
