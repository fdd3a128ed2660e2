"""From the name that a user gives a model to its folder."""

from __future__ import annotations

import re
from os import PathLike
from pathlib import Path

from discourse_plugins.errors import ModelError
from discourse_plugins.runtime.manifest import MANIFEST

BUNDLED = Path(__file__).with_name("bundled_model")


def locate(model: str | PathLike[str] | None) -> Path:
    """The folder of the bundled model, of a local one, or of one downloaded from the hub."""
    if model is None:
        return BUNDLED
    path = Path(model)
    if path.is_dir():
        return path.resolve()
    if path.exists():
        raise ModelError(
            "this is a file, and a model is a folder",
            remedy="For an archive, run `discourse export ARCHIVE -o FOLDER` first.",
            file=path,
        )
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(model)) or path.parent.is_dir():
        raise ModelError("there is no such model folder", file=path)
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        hf_hub_download(str(model), MANIFEST)  # before a download of some other kind of model
        return Path(snapshot_download(str(model)))
    except (OSError, ValueError) as error:
        raise ModelError(
            "there is no such folder, and the Hugging Face hub gave no exported model by that name",
            file=path,
        ) from error
