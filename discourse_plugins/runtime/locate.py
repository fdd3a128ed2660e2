"""From the name that a user gives a model to its folder."""

from __future__ import annotations

import re
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from discourse_plugins.errors import ModelError, located

BUNDLED = Path(__file__).with_name("bundled_model")
# The large model is a distribution of its own, whose source is in models/large.
LARGE_PACKAGE = "discourse_plugins_large"

_HUB_ID = re.compile(r"(\w[\w.-]*)/(\w[\w.-]*)(?:@(\S+))?")


def locate(model: str | PathLike[str] | None) -> Path:
    """Find a model, downloading it if it is on the Hugging Face hub.

    Args:
        model: A folder, the name `bundled` or `large`, or a hub id such as `owner/name` or
            `owner/name@revision`. A folder wins over a name or an id, and None is `bundled`.

    Returns:
        The model's folder.
    """
    if model is None:
        return BUNDLED
    path = Path(model)
    if path.is_dir():
        return path.resolve()
    if isinstance(model, str) and model.lower() in ("bundled", "large"):
        return BUNDLED if model.lower() == "bundled" else _large_model()
    if path.exists():
        raise ModelError(
            "this is a file, and a model is a folder",
            remedy="For an archive, run `discourse export ARCHIVE -o FOLDER` first.",
            file=path,
        )
    hub_id = _HUB_ID.fullmatch(str(model))
    if not hub_id or Path(hub_id[1]).is_dir():
        raise ModelError(
            "there is no such model folder",
            remedy="The shipped models are called `bundled` and `large`.",
            file=path,
        )
    from discourse_plugins.runtime.hub import download_model  # the hub's library is slow to load

    with located(str(model)):
        return download_model(f"{hub_id[1]}/{hub_id[2]}", hub_id[3])


def _large_model() -> Path:
    package = find_spec(LARGE_PACKAGE)
    if not (package and package.origin):
        raise ModelError(
            "the large model is not installed",
            remedy="In a clone of discourse_plugins, run `pip install ./models/large`.",
        )
    return Path(package.origin).with_name("model")
