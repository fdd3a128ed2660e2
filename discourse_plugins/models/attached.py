"""A trained model that another one uses, and carries in its own archive."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import Archive, load_archive
from filelock import FileLock

from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.modules.pretrained import is_trained

logger = logging.getLogger(__name__)

# Configs list this folder in `include_in_archive`, which puts attached models into the archive.
ATTACHED_FOLDER = "attached"
# Runs that share this folder train each attached config only once between them.
CACHE_VARIABLE = "DISCOURSE_CACHE"


class Attached(FromParams):
    """A model that serves another, as a resolver serves a parser. It is copied into that one's run.

    # Parameters

    archive : `str`, optional
        A trained model's `model.tar.gz`. It is used even if there is a `config`.
    config : `dict`, optional
        A whole training config, which is trained first.
    """

    def __init__(
        self,
        archive: str | None = None,
        config: dict[str, Any] | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        if archive is None and config is None:
            raise ConfigurationError("an attached model needs an `archive` or a `config`")
        self._archive = archive
        self._config = config
        self.run_folder = Path(serialization_dir) if serialization_dir else None

    def load(self, role: str) -> Archive:
        """The attached model. `role`, such as `resolver`, names it in files and messages."""
        if self.run_folder is None:
            return read_archive(self._source(role))
        name = f"{role}-{digest(self._archive)}" if self._archive else role
        kept = self.run_folder / ATTACHED_FOLDER / f"{name}.tar.gz"
        if is_trained(str(self.run_folder)):
            # If the archive has no copy, the model was attached by --overrides after training.
            return read_archive(kept if kept.exists() else self._source(role))
        source = self._source(role)
        archive = read_archive(source)
        staging = self.run_folder / f"{name}.{os.getpid()}.partial"
        shutil.copyfile(source, staging)
        kept.parent.mkdir(exist_ok=True)
        staging.replace(kept)
        return archive

    def train(self, config: dict[str, Any], role: str) -> Path:
        """The archive of this config, trained by AllenNLP unless it has been already."""
        cache = os.environ.get(CACHE_VARIABLE) or self.run_folder
        if cache is None:
            raise ConfigurationError(f"training the {role} needs a serialization directory")
        folder = Path(cache, f"{role}-{digest(json.dumps(config, sort_keys=True))}")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not (folder / "finished").exists():
                _run_training(config, folder, role)
                (folder / "finished").touch()
        return folder / "model.tar.gz"

    def _source(self, role: str) -> Path:
        if self._archive is None:
            assert self._config is not None
            return self.train(self._config, role)
        if not Path(self._archive).is_file():
            raise InputError(
                f"the {role}'s archive does not exist",
                remedy="Name a model.tar.gz, or give a `config` to train first.",
                file=self._archive,
            )
        return Path(self._archive)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def read_archive(path: Path) -> Archive:
    try:
        return load_archive(path)
    except (tarfile.TarError, EOFError, FileNotFoundError) as error:
        raise ModelError(f"this is not a model archive ({error})", file=path) from None


def _run_training(config: dict[str, Any], folder: Path, role: str) -> None:
    config_file, log = folder.with_suffix(".json"), folder.with_suffix(".log")
    config_file.write_text(json.dumps(config))
    logger.info("Training the %s first. Its log is %s", role, log)
    start = "--recover" if any(folder.glob("model_state_*.th")) else "--force"
    command = [sys.executable, "-m", "allennlp", "train", str(config_file), "-s", str(folder)]
    command += [start, "--file-friendly-logging", "--include-package", "discourse_plugins"]
    with log.open("ab") as output:
        status = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
    if status:
        last_line = log.read_text(errors="replace").strip().rpartition("\n")[2].rstrip(".")
        raise ModelError(f"training the {role} failed: {last_line}", file=log)
