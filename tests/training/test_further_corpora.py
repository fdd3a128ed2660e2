"""LitBank, GAP, EWT and generated texts in one run with GUM, from a setup as a user writes it."""

import json
import math
from fnmatch import fnmatch

from allennlp.data import Vocabulary

import discourse_plugins
from discourse_plugins.training.export import export_archive
from tests.training_tools import ROOT, allennlp_here

CONFIG = """
local joint = import '%(root)s/training_configs/lib/joint.libsonnet';
local setups = import '%(root)s/training_configs/lib/setups.libsonnet';

joint(setups.files('%(root)s/fixtures/gum/%%s') {
  encoder: '%(encoder)s',
  corpora: {
    [name]: { path: '%(root)s/fixtures/' + name + '/train', share: 0.22 }
    for name in ['litbank', 'gap', 'ewt']
  } + {
    generated: { path: 'generated:40', share: 0.1, batch_size: 8 },
    tagged: { path: '%(tagged)s', share: 0.1 },
  },
}) { trainer+: { num_epochs: 1, cuda_device: -1 } }
"""


def test_one_model_trains_on_them_all(tiny_encoder, tmp_path):
    config, run = tmp_path / "mixed.jsonnet", tmp_path / "run"
    tagged, tags = tmp_path / "tagged.jsonl", {"xpos": ["PRP$", "NN"]}
    tagged.write_text(json.dumps({"text": "Her van", "words": [[0, 3], [4, 7]], "word_tags": tags}))
    paths = {"root": ROOT.as_posix(), "encoder": tiny_encoder, "tagged": tagged.as_posix()}
    config.write_text(CONFIG % paths)
    allennlp_here("train", config, "-s", run)
    assert 0 < json.loads((run / "metrics.json").read_text())["training_loss"] < math.inf
    vocabulary = Vocabulary.from_files(run / "vocabulary")
    rows = {name for name in vocabulary.get_namespaces() if fnmatch(name, "ewt.*_tags")}
    assert rows == {"ewt.xpos_tags", "ewt.deprel_tags", "ewt.head_tags"}
    assert "JJ" in vocabulary.get_token_to_index_vocabulary("xpos_tags")  # only EWT has it

    export_archive(run / "model.tar.gz", tmp_path / "model")
    analyzer = discourse_plugins.load(tmp_path / "model")
    document = analyzer('"I sold her van," Ida said.', layers=["clusters"])
    assert document.has("clusters", "cluster_confidences", "possessives")
    assert not analyzer("She sold her van.", layers=["edus"]).has("possessives")
