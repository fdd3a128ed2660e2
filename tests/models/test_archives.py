import json
import shutil

import pytest
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from discourse_plugins.errors import ModelError
from discourse_plugins.models.joint import ARCHIVE_VERSION
from tests.training_tools import SAMPLE, allennlp, configured, train, trained


def test_an_archive_works_alone_in_a_new_process_with_no_hub(tiny_encoder, tmp_path, monkeypatch):
    """The resolver is trained first, by the real command, and the segmenter is an archive."""
    monkeypatch.delenv("DISCOURSE_CACHE", raising=False)
    work = tmp_path / "work"
    encoder = str(shutil.copytree(tiny_encoder, work / "encoder"))
    segmenter = train(configured("segmenter", encoder), work / "segmenter")
    overrides = {"model.clusters.cross_fit": False, "model.segmenter": {"archive": str(segmenter)}}
    archive = shutil.copy(
        train(configured("rst_coreffeats", encoder, overrides), work / "parser"), tmp_path
    )
    texts, output = SAMPLE / "texts.jsonl", tmp_path / "output.jsonl"
    here = Predictor.from_archive(load_archive(work / "parser"))
    expected = [here.predict_json(json.loads(line)) for line in texts.read_text().splitlines()]
    shutil.rmtree(work)

    cache = tmp_path / "cache"
    result = allennlp(
        *("predict", archive, texts, "--silent", "--output-file", output),
        *("--include-package", "discourse_plugins"),
        HF_HUB_OFFLINE="1",
        HF_HOME=str(cache),
        HF_HUB_CACHE=str(cache),
    )
    assert result.returncode == 0, result.stderr
    assert [json.loads(line) for line in output.read_text().splitlines()] == expected
    assert all({"edus", "rst", "clusters"} <= document.keys() for document in expected)


@pytest.mark.parametrize("name", ["rst_coreffeats", "coref", "segmenter", "joint"])
def test_a_newer_archive_is_refused_before_its_new_settings_are_read(name, tiny_encoder):
    newer = {
        "model.format_version": ARCHIVE_VERSION + 1,
        "model.text_field_embedder": {"type": "from_the_future"},
    }
    with pytest.raises(ModelError, match=rf"version {ARCHIVE_VERSION + 1}.*Upgrade discourse"):
        load_archive(trained(name, tiny_encoder), overrides=newer)


def test_an_archive_that_lacks_weights_is_refused(tiny_encoder):
    shapes = {"model.text_field_embedder.token_embedders.tokens.word_shapes": True}
    with pytest.raises(RuntimeError, match=r"Missing keys: .*shape_embedding"):
        load_archive(trained("rst_nocoref", tiny_encoder), overrides=shapes)
