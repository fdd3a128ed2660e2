"""docs/training.md, docs/fine-tuning.md and docs/reference.md are true."""

import inspect
import json
import logging
import re
import shlex
from collections import ChainMap
from pathlib import Path

import pytest
from allennlp.common import Registrable
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.formats.files import read_documents
from discourse_plugins.training.export import export_archive
from tests.manual import code_blocks
from tests.training_tools import ROOT, allennlp_here, trained

MANUAL = (ROOT / "docs" / "training.md").read_text("utf-8")
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


@pytest.fixture
def clone(tiny_encoder, tmp_path, monkeypatch):
    """A folder in which the configs' encoder is the tiny one, found before the hub is asked."""
    monkeypatch.chdir(tmp_path)
    for name in ("training_configs", "fixtures"):
        Path(name).symlink_to(ROOT / name)
    encoder = Path("sentence-transformers/all-MiniLM-L6-v2")
    encoder.parent.mkdir()
    encoder.symlink_to(tiny_encoder)
    yield
    logging.disable(logging.NOTSET)  # `discourse export` has turned warnings off


def run_examples(page):
    for name, config in re.findall(r"`(\w+\.jsonnet)`:\s+```jsonnet\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(config)
    for line in code_blocks(page, "sh").replace("\\\n", "").splitlines():
        program, *arguments = shlex.split(line)
        if program == "allennlp":
            allennlp_here(*arguments)
        else:
            result = CliRunner().invoke(build_app(), arguments, catch_exceptions=False)
            assert result.exit_code == 0, result.output


def test_the_examples_run(clone, capsys):
    run_examples(MANUAL)
    assert json.loads(Path("scores.json").read_text())["span"] > 0
    for path, layer in [("trees.jsonl", "rst"), ("raw.jsonl", "clusters"), ("segmented", "edus")]:
        assert [document.has(layer) for document in read_documents(path)] == [True] * 3
    capsys.readouterr()
    exec(code_blocks(MANUAL, "python"))
    assert "'span': [0, 2]" in capsys.readouterr().out


def test_the_example_of_fine_tuning_runs(clone, tiny_encoder, monkeypatch):
    export_archive(trained("segmenter", tiny_encoder), Path("shipped"))
    monkeypatch.setattr("discourse_plugins.runtime.locate.BUNDLED", Path("shipped").absolute())
    run_examples((ROOT / "docs" / "fine-tuning.md").read_text("utf-8"))
    # The layers that the shipped model lacks have been given heads.
    found = [each.has("edus", "rst", "clusters") for each in read_documents("analyses")]
    assert found == [True] * 3


def test_the_manual_names_every_config_or_its_family():
    names = re.findall(r"`([\w*]+)`", MANUAL)
    for path in (ROOT / "training_configs").glob("*.jsonnet"):
        assert any(Path(path.stem).match(name) for name in names), path.name


def listed():
    """Each base class and name on the page, with the row's last cell."""
    return [
        ((section.split()[0], name), arguments)
        for section in REFERENCE.split("\n## ")[1:]
        for name, arguments in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", section, re.MULTILINE)
    ]


def registered():
    return {
        (base.__name__, name): subclass
        for base, names in Registrable._registry.items()
        for name, (subclass, _) in names.items()
        if subclass.__module__.startswith("discourse_plugins.")
    }


def test_the_reference_lists_exactly_the_registered_names():
    assert sorted(key for key, _ in listed()) == sorted(registered())


def test_the_reference_s_arguments_and_defaults_are_the_constructors_own():
    for key, arguments in listed():
        # A constructor may pass its further arguments on to its base class's.
        parameters = ChainMap(
            *(inspect.signature(each.__init__).parameters for each in registered()[key].__mro__)
        )
        for name, default in re.findall(r"`(\w+)(?:=(.*?))?`", arguments):
            assert name in parameters, key
            if default:
                assert json.dumps(json.loads(default)) == json.dumps(parameters[name].default), key
