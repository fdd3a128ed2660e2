"""What a release wrote still opens, and means the same."""

import json

import pytest
from allennlp.predictors import Predictor

import discourse_plugins
from discourse_plugins.formats.files import read_documents
from discourse_plugins.formats.json_format import to_json
from tests.training_tools import ROOT, decisions

RELEASED = ROOT / "fixtures" / "released"
pytestmark = pytest.mark.parametrize("version", ["v1"])


def analysis(version):
    (document,) = read_documents(RELEASED / version / "analysis.json")
    return document


def test_an_analysis_opens_whole(version):
    stored = json.loads((RELEASED / version / "analysis.json").read_text())
    assert all(decisions(analysis(version)))
    assert to_json(analysis(version)) == stored


def test_an_archive_gives_its_analysis(version):
    expected = analysis(version)
    predictor = Predictor.from_path(RELEASED / version / "model.tar.gz")
    assert decisions(predictor.analyse(expected.only())) == decisions(expected)


def test_an_exported_model_gives_its_analysis(version):
    expected = analysis(version)
    analyzer = discourse_plugins.load(RELEASED / version / "exported")
    assert decisions(analyzer(expected.text)) == decisions(expected)
