"""Mistakes in a config or a command are named, and cost nothing once they are corrected."""

import json

import pytest
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from transformers import AutoTokenizer, GPT2Config, PreTrainedTokenizerFast

from discourse_plugins.errors import InputError, ModelError
from tests.training_tools import CORPORA, ROOT, SAMPLE, allennlp_here, configured, train

LIB = ROOT / "training_configs" / "lib"


def write_config(folder, expression):
    imports = (f"local {n} = import '{LIB}/{n}.libsonnet';" for n in ("setups", "rst", "pdtb"))
    (file := folder / "config.jsonnet").write_text("\n".join([*imports, expression]))
    return file


@pytest.mark.parametrize(
    "field, value, key",
    [
        ("encodr", "'x'", "encoder"),
        ("windw", "64", "window"),
        ("iwndow", "64", "window"),
        ("start_form", "'bundled'", "start_from"),
        ("langauge", "'de'", "language"),
        ("encoderLr", "0.1", "encoder_lr"),
        ("LR", "0.1", "lr"),
        ("epoch", "3", "epochs"),
        ("batch_sise", "3", "batch_size"),
    ],
)
def test_a_misspelt_key_is_refused_with_the_key_that_it_resembles(field, value, key, tmp_path):
    config = write_config(tmp_path, f"pdtb.senses(pdtb.setups.sample {{ {field}: {value} }})")
    with pytest.raises(InputError, match=f"no key '{field}'. Did you mean '{key}'\\?$"):
        allennlp_here("train", config, "-s", tmp_path / "run")


@pytest.mark.parametrize(
    "expression, remedy",
    [
        ("rst.nocoref(setups.sample { start_from: 'bundled' })", "Use joint"),
        ("rst.nocoref(setups.sample { start_from: 'a', encoder_layers: 4 })", "all its layers"),
        ("rst.nocoref(setups.sample { epochs: 4 })", "Write `epochs(proposed):: 4`"),
        ("rst.nocoref(setups.sample { language: 'English' })", "such as 'en'"),
        ("rst.nocoref(setups.sample { corpora: { a: 'a.jsonl' } })", "{ path: 'folder' }"),
        ("rst.nocoref(setups.files('corpus'))", "files('corpus/%s')"),
        ("rst.multitask(setups.sample { corpora: { a: { path: 'a' } } })", "Leave it out"),
    ],
)
def test_a_setup_that_cannot_work_is_refused_with_a_remedy(expression, remedy, tmp_path):
    with pytest.raises(InputError) as refusal:
        allennlp_here("train", write_config(tmp_path, expression), "-s", tmp_path / "run")
    assert remedy in str(refusal.value)


def test_a_model_that_is_no_encoder_is_refused(tiny_encoder, tmp_path):
    pieces = AutoTokenizer.from_pretrained(tiny_encoder).backend_tokenizer
    PreTrainedTokenizerFast(tokenizer_object=pieces).save_pretrained(tmp_path / "gpt2")
    GPT2Config().save_pretrained(tmp_path / "gpt2")
    with pytest.raises(ModelError, match="Use an encoder such as BERT"):
        train(configured("segmenter", str(tmp_path / "gpt2")), tmp_path / "run")


def test_a_user_s_own_fields_are_legal(tmp_path):
    fields = (
        "date: '2024/', data(split):: self.date + split, encoders: ['a'], header: {}, window2: 1"
    )
    config = write_config(tmp_path, f"rst.nocoref(setups.sample {{ {fields} }})")
    assert Params.from_file(str(config))["train_data_path"] == "2024/train"


def test_a_setup_written_from_nothing_needs_only_the_first_keys(tmp_path):
    setup = """{ encoder: 'e', lowercase: null, window: 64, encoder_lr: 1, lr: 1, noise: {},
        data(split):: split, reader: {}, epochs(proposed):: 1 }"""
    config = Params.from_file(str(write_config(tmp_path, f"rst.contextual({setup})")))
    assert config["model"]["language"] == "en"


def test_an_unset_variable_is_one_line(tmp_path, monkeypatch):
    monkeypatch.delenv("GUM", raising=False)
    with pytest.raises(InputError, match=r"^[^\n]*the environment variable GUM is not set[^\n]*$"):
        allennlp_here("train", ROOT / "training_configs/gum/coref.jsonnet", "-s", tmp_path / "run")


def test_the_corrected_command_runs_in_the_same_folder(tiny_encoder, tmp_path):
    config, run = tmp_path / "config.json", tmp_path / "run"
    config.write_text(json.dumps(configured("segmenter", tiny_encoder)))
    wrong = json.dumps({"train_data_path": str(SAMPLE / "trian.jsonl")})
    for _ in range(2):
        with pytest.raises(InputError, match="trian"):
            allennlp_here("train", config, "-s", run, "--overrides", wrong)
    # AllenNLP's own refusal of a value leaves the folder usable too.
    with pytest.raises(TypeError, match="batch_size"):
        allennlp_here("train", config, "-s", run, "--overrides", '{"data_loader.batch_size": "1"}')
    allennlp_here("train", config, "-s", run)
    # A folder with a model in it is still protected.
    for _ in range(2):
        with pytest.raises(ConfigurationError, match="not empty"):
            allennlp_here("train", config, "-s", run)
    assert (run / "model.tar.gz").exists()


def test_a_folder_of_the_user_s_own_files_is_never_cleared(tiny_encoder, tmp_path):
    config = tmp_path / "config.json"
    config.write_text(json.dumps(configured("segmenter", tiny_encoder)))
    for _ in range(2):
        with pytest.raises(ConfigurationError, match="not empty"):
            allennlp_here("train", config, "-s", tmp_path)
    assert list(tmp_path.iterdir()) == [config]


@pytest.mark.parametrize("name", ["coref", "rst_nocoref", "rst_coreffeats", "rst_multitask"])
def test_no_model_of_the_paper_sees_word_shapes(name):
    def has_shapes(folder):
        file = ROOT / "training_configs" / folder / f"{name}.jsonnet"
        config = Params.from_file(str(file), ext_vars=CORPORA).as_dict(quiet=True)
        return '"word_shapes": true' in json.dumps(config)

    assert not has_shapes("paper")
    assert has_shapes("gum") == (name != "rst_nocoref")
