"""A model of another language uses nothing that was made for English."""

import json

import pytest
from allennlp.common.checks import ConfigurationError
from allennlp.predictors import Predictor

import discourse_plugins
from discourse_plugins.dataset_readers import sentences
from discourse_plugins.errors import InputError
from discourse_plugins.formats.files import write_document
from discourse_plugins.training.export import export_archive
from tests.training_tools import configured, sample, train

GERMAN = {"model.language": "de", "dataset_reader.language": "de"}
TEXT = "Wir blieben zu Hause, weil es regnete."


@pytest.fixture
def trees_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "_sentencizer", lambda: pytest.fail("English rules were used"))
    file = tmp_path / "trees.jsonl"
    file.write_text("".join(write_document(one.only("edus", "rst")) for one in sample("dev")))
    return GERMAN | {"train_data_path": str(file), "validation_data_path": str(file)}


def test_trees_alone_train_a_model_of_raw_text(trees_alone, tiny_encoder, tmp_path):
    archive = train(configured("trees", tiny_encoder, trees_alone), tmp_path / "run")
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert "validation_edu_f1" in metrics
    assert "validation_sentence_f1" not in metrics
    export_archive(archive, tmp_path / "model")
    analyzer = discourse_plugins.load(tmp_path / "model")
    assert (analyzer.language, analyzer.layers) == ("de", ("sentences", "edus", "rst"))
    assert analyzer(TEXT).has("rst")


def test_a_parser_does_not_borrow_the_english_segmenter(trees_alone, tiny_encoder, tmp_path):
    archive = train(configured("rst_nocoref", tiny_encoder, trees_alone), tmp_path / "run")
    export_archive(archive, tmp_path / "model")
    exported = discourse_plugins.load(tmp_path / "model")
    archived = Predictor.from_path(archive, import_plugins=False)
    for parse in (
        lambda given: exported(given).rst,
        lambda given: archived.predict_json(given)["rst"],
    ):
        assert len(parse({"edus": ["Wir blieben zu Hause,", "weil es regnete."]})) == 1
        with pytest.raises(InputError, match="language 'de' has no segmenter"):
            parse({"text": TEXT})


def test_the_reader_and_the_model_must_agree(tiny_encoder, tmp_path):
    with pytest.raises(ConfigurationError, match="language is 'de', and the reader's 'en'"):
        train(configured("trees", tiny_encoder, {"model.language": "de"}), tmp_path)
