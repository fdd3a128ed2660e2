"""Lets a corrected `allennlp train` reuse the folder of a run that failed before training.

AllenNLP refuses a folder that is not empty, and writes its config and log there before it reads
any data. So a wrong path would force the user to clear the folder by hand. AllenNLP has no hook for
this, and a plugin loads too late to replace the `train` command, so this module wraps the function
that the command calls.
"""

import functools
import json
import re
import shutil
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from allennlp.commands import train
from allennlp.common.checks import ConfigurationError

from discourse_plugins.errors import DiscourseError, InputError

# This file lists what the failed run wrote, so that the next run removes nothing else.
MARKER = "failed_to_start.json"

_UNSET_VARIABLE = re.compile(r"undefined external variable: (\w+)", re.IGNORECASE)
_JSONNET_ERROR = re.compile(r"RUNTIME ERROR: (.*)")


def _with_restart(train_from_file: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(train_from_file)
    def run(
        parameter_filename: str | PathLike[str],
        serialization_dir: str | PathLike[str],
        *arguments: Any,
        **options: Any,
    ) -> Any:
        folder = Path(serialization_dir)
        _clear_failed_start(folder)
        is_new = not any(folder.glob("*")) or bool(options.get("force"))
        before = {entry: entry.lstat().st_mtime_ns for entry in folder.glob("*")}
        try:
            return train_from_file(parameter_filename, serialization_dir, *arguments, **options)
        except (DiscourseError, ConfigurationError, OSError):
            after = {entry: entry.lstat().st_mtime_ns for entry in folder.glob("*")}
            if is_new and after and after != before and not _has_weights(folder):
                (folder / MARKER).write_text(json.dumps([entry.name for entry in after]))
            raise
        except RuntimeError as error:
            if mistake := _jsonnet_mistake(str(error), parameter_filename):
                raise mistake from None
            raise

    return run


def _has_weights(folder: Path) -> bool:
    return any(folder.rglob("*.th"))


def _clear_failed_start(folder: Path) -> None:
    marker = folder / MARKER
    if not marker.is_file() or _has_weights(folder):
        return
    written = json.loads(marker.read_text())
    for entry in [each for each in folder.iterdir() if each.name in written]:
        if entry.is_dir():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    marker.unlink()


def _jsonnet_mistake(message: str, config: str | PathLike[str]) -> InputError | None:
    """A one-line error for an unset variable or a misspelt key, in place of Jsonnet's trace."""
    if unset := _UNSET_VARIABLE.search(message):
        return InputError(
            f"the environment variable {unset[1]} is not set",
            remedy=f"Set it, as in `export {unset[1]}=path`.",
            file=config,
        )
    found = _JSONNET_ERROR.match(message)
    if found and found[1].startswith("the setup "):
        cause, _, remedy = found[1].partition(". ")
        return InputError(cause, remedy=remedy, file=config)
    return None


train.train_model_from_file = _with_restart(train.train_model_from_file)
