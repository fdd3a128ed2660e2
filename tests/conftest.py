import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports each run to its makers

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def corpus_folder(variable, name):
    folder = Path(os.environ.get(variable, ROOT.parent / "shared" / name))
    if not folder.is_dir():
        pytest.skip(f"{name} is other people's data and is not here: set ${variable} to its folder")
    return folder


@pytest.fixture(scope="session")
def gum():
    return corpus_folder("GUM", "gum")


@pytest.fixture(scope="session")
def public_files():
    return corpus_folder("PUBLIC_FILES", "public-files")


def pytest_collection_modifyitems(items):
    for item in items:
        if {"gum", "public_files"} & set(item.fixturenames):
            item.add_marker(pytest.mark.shared_data)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a tiny random BERT that knows the sample's commonest words."""
    from tests.training_tools import write_tiny_encoder

    return write_tiny_encoder(tmp_path_factory.mktemp("tiny_encoder"))
