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

from discourse_plugins.errors import InputError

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
        except BaseException as error:
            after = {entry: entry.lstat().st_mtime_ns for entry in folder.glob("*")}
            if is_new and after and after != before and not _has_weights(folder):
                (folder / MARKER).write_text(json.dumps([entry.name for entry in after]))
            if isinstance(error, RuntimeError):
                _explain_jsonnet_error(str(error), parameter_filename)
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


def _explain_jsonnet_error(message: str, config: str | PathLike[str]) -> None:
    """Raise a one-line error in place of Jsonnet's trace, for an unset variable or a bad setup."""
    if unset := _UNSET_VARIABLE.search(message):
        raise InputError(
            f"the environment variable {unset[1]} is not set",
            remedy=f"Set it, as in `export {unset[1]}=path`.",
            file=config,
        ) from None
    found = _JSONNET_ERROR.match(message)
    if found and found[1].startswith("the setup "):
        cause, _, remedy = found[1].partition(". ")
        raise InputError(cause, remedy=remedy, file=config) from None


train.train_model_from_file = _with_restart(train.train_model_from_file)
