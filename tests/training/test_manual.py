"""docs/training.md and docs/reference.md are true."""

import inspect
import json
import logging
import re
import shlex
from pathlib import Path

import pytest
from allennlp.common import Registrable
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.formats.files import read_documents
from tests.manual import code_blocks
from tests.training_tools import ROOT, allennlp_here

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


def test_the_examples_run(clone, capsys):
    for name, config in re.findall(r"`(\w+\.jsonnet)`:\s+```jsonnet\n(.*?)```", MANUAL, re.DOTALL):
        Path(name).write_text(config)
    for line in code_blocks(MANUAL, "sh").replace("\\\n", "").splitlines():
        program, *arguments = shlex.split(line)
        if program == "allennlp":
            allennlp_here(*arguments)
        else:
            result = CliRunner().invoke(build_app(), arguments, catch_exceptions=False)
            assert result.exit_code == 0, result.output
    assert json.loads(Path("scores.json").read_text())["span"] > 0
    for path, layer in [("trees.jsonl", "rst"), ("raw.jsonl", "clusters"), ("segmented", "edus")]:
        assert [document.has(layer) for document in read_documents(path)] == [True] * 3
    capsys.readouterr()
    exec(code_blocks(MANUAL, "python"))
    assert "'span': [0, 2]" in capsys.readouterr().out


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
        parameters = inspect.signature(registered()[key].__init__).parameters
        for name, default in re.findall(r"`(\w+)(?:=(.*?))?`", arguments):
            assert name in parameters, key
            if default:
                assert json.dumps(json.loads(default)) == json.dumps(parameters[name].default), key
