"""setup.cfg against what the source imports. `make wheel` tests a real installation."""

import ast
import configparser
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "discourse_plugins"
TRAINING_HALF = {"dataset_readers", "metrics", "models", "modules", "predictors", "training"}
NO_DEPS = {"allennlp", "allennlp-models"}


def canonical(name):
    return name.lower().replace("_", "-")


def declared(section, key):
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    return set(map(canonical, re.findall(r"^[\w-]+", config[section][key], re.MULTILINE)))


def imported(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


@pytest.fixture(scope="module")
def needs():
    """The distributions that each half imports."""
    providers = packages_distributions()
    needs = {"light": set(), "training": set()}
    for file in PACKAGE.rglob("*.py"):
        part = file.relative_to(PACKAGE).parts[0]
        half = "training" if part in (*TRAINING_HALF, "plugin.py") else "light"
        for name in set(imported(file)) - sys.stdlib_module_names - {PACKAGE.name}:
            needs[half].add(canonical(providers[name][0]))
    return needs


def test_the_light_install_is_what_the_light_half_imports(needs):
    # Pictures and Word files are optional, and say so when they are asked for.
    # Only spaCy itself imports the component.
    assert needs["light"] - {"matplotlib", "mammoth", "spacy"} == declared(
        "options", "install_requires"
    )


def test_the_train_extra_has_all_that_the_other_half_imports(needs):
    train = declared("options", "install_requires") | declared("options.extras_require", "train")
    assert needs["training"] - train - NO_DEPS == set()
