from pathlib import Path

import pytest

from discourse_plugins.errors import ModelError
from discourse_plugins.runtime import locate as locating
from discourse_plugins.runtime.locate import BUNDLED, locate


@pytest.fixture
def installed(tmp_path, monkeypatch):
    package = tmp_path / "packages" / "stand_in_large"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    monkeypatch.syspath_prepend(package.parent)
    monkeypatch.setattr(locating, "LARGE_PACKAGE", package.name)
    monkeypatch.chdir(tmp_path)
    return package / "model"


def test_the_shipped_models_have_names(installed):
    assert locate("large") == locate("Large") == installed
    assert locate("bundled") == locate(None) == BUNDLED


def test_a_folder_of_that_name_wins_and_a_file_does_not(installed):
    Path("large").mkdir()
    Path("bundled").touch()
    assert (locate("large"), locate("bundled")) == (Path("large").resolve(), BUNDLED)


@pytest.mark.parametrize("path", ["./large", Path("large")])
def test_a_path_is_never_a_name(installed, path):
    with pytest.raises(ModelError, match="no such model folder"):
        locate(path)


def test_a_large_model_that_is_not_installed_says_how_to_get_it(installed, monkeypatch):
    monkeypatch.setattr(locating, "LARGE_PACKAGE", "no_such_package")
    with pytest.raises(ModelError, match=r"not installed.*pip install \./models/large"):
        locate("large")
