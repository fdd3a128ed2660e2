import json

import pytest
from allennlp.common import Params

from tests.training_tools import CORPORA, ROOT, train, train_attached_here, with_resolver

FOLDER = ROOT / "training_configs"
NAMES = sorted(str(path.relative_to(FOLDER).with_suffix("")) for path in FOLDER.rglob("*.jsonnet"))
# These need a teacher's labels, so test_distillation.py runs them.
DISTILLED = ("gum/student", "gum/student_trial", "gum/relations_student", "gum/bundled")


def evaluated(name, **variables):
    return Params.from_file(str(FOLDER / f"{name}.jsonnet"), ext_vars=variables).as_dict(quiet=True)


def without_random_split(value):
    """The imitation of PDTB-3 has too few articles for one."""
    if not isinstance(value, dict):
        return value
    return {key: without_random_split(item) for key, item in value.items() if key != "split"}


@pytest.mark.parametrize("name", [name for name in NAMES if name not in DISTILLED])
def test_every_config_builds_its_data_model_and_trainer(name, tiny_encoder, tmp_path, monkeypatch):
    train_attached_here(monkeypatch)
    glove = tmp_path / "glove.txt"
    glove.write_text("the" + " 0.5" * 100 + "\n")
    variables = CORPORA | {
        "PTB": "fixtures/pdtb3/treebank",
        "GLOVE": str(glove),
        "PCC": "fixtures/sample",
        "START_FROM": "bundled",
        **{corpus: f"fixtures/{corpus.lower()}" for corpus in ("LITBANK", "GAP", "EWT")},
        "DISRPT": "fixtures/disrpt/eng.rst.sample",
    }
    config = without_random_split(with_resolver(name, tiny_encoder, variables=variables))
    train(config, tmp_path / "run", dry_run=True)
    assert (tmp_path / "run" / "vocabulary").is_dir()


def test_the_paper_s_multitask_parser_trains_on_its_two_corpora(tiny_encoder, tmp_path):
    evenly = {"data_loader.scheduler.probabilities": {"rst": 0.5, "coreference": 0.5}}
    config = with_resolver("paper/rst_multitask", tiny_encoder, evenly, CORPORA)
    assert "ontonotes" in config["train_data_path"]["coreference"]
    train(config, tmp_path)
    assert json.loads((tmp_path / "metrics.json").read_text())["validation_span"] > 0


@pytest.mark.parametrize("folder", [".", "gum", "paper"])
def test_coreffeats_is_nocoref_with_a_gate_and_clusters(folder):
    plain, gated = (evaluated(f"{folder}/rst_{n}", **CORPORA) for n in ("nocoref", "coreffeats"))
    assert gated["model"].pop("clusters")["cross_fit"] == (folder != "paper")
    embedders = gated["model"]["text_field_embedder"]["token_embedders"]
    assert embedders["tokens"]["type"] == "coref_gate"
    embedders["tokens"] = embedders["tokens"]["embedder"]
    assert gated == plain


@pytest.mark.parametrize(
    "name, variable", [("gum/rst_nocoref", "GUM"), ("paper/coref", "ONTONOTES")]
)
def test_an_unset_variable_is_named(name, variable, monkeypatch):
    monkeypatch.delenv(variable, raising=False)
    with pytest.raises(
        RuntimeError, match=rf"(?i)undefined external variable: {variable}\s+\S+:\d"
    ):
        evaluated(name)
