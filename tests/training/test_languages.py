"""A model of another language uses nothing that was made for English."""

import json

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.predictors import Predictor

import discourse_plugins
from discourse_plugins.dataset_readers import sentences
from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.errors import InputError
from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer
from discourse_plugins.structures.tree import RstNode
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


@pytest.mark.parametrize("format", ["rs3", "dis", "rsd"])
def test_unspaced_chinese_is_the_same_input_from_a_tree_file_as_raw(format, tiny_encoder, tmp_path):
    edus = ["因为下雨，", "2024年的比赛取消了。", "他说", "“太可惜了”，", "就回家了。"]
    chain = [RstNode((0, end), end - 1, "NS", "elaboration") for end in range(len(edus), 1, -1)]
    raw = from_json({"text": "".join(edus), "edus": edus}).replace(rst=chain)
    (file := tmp_path / f"tree.{format}").write_text(write_document(raw, format), "utf-8")
    reader = CorpusReader({"tokens": WordpieceIndexer(tiny_encoder)}, language="zh")

    def encoder_input(instance):
        reader.apply_token_indexers(instance)
        instance.index_fields(Vocabulary.from_instances([instance]))
        return instance.as_tensor_dict()["text"]

    (gold,) = reader.read(file)
    torch.testing.assert_close(
        encoder_input(gold), encoder_input(reader.text_to_instance(raw.only()))
    )


def test_the_reader_and_the_model_must_agree(tiny_encoder, tmp_path):
    with pytest.raises(ConfigurationError, match="language is 'de', and the reader's 'en'"):
        train(configured("trees", tiny_encoder, {"model.language": "de"}), tmp_path)
