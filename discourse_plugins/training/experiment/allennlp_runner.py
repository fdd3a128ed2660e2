"""The steps of a run, done by AllenNLP's own commands in processes of their own."""

from __future__ import annotations

import copy
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.params import with_overrides
from allennlp.common.util import import_module_and_submodules
from allennlp.data import DatasetReader

from discourse_plugins.errors import FormatError, InputError, ModelError
from discourse_plugins.structures.document import Document
from discourse_plugins.training.experiment.plan import DATA_PATH_KEYS, Config, Run

_PACKAGE = "discourse_plugins"
_ALLENNLP = (sys.executable, "-m", "allennlp")


def evaluate_config(path: Path, overrides: Config, split: str) -> Config:
    """The config as plain JSON, with the environment's variables and the overrides in it."""
    if not path.is_file():
        raise InputError("there is no such config", file=path)
    try:
        config = Params.from_file(str(path), overrides).as_dict(quiet=True)
    except (RuntimeError, ValueError) as error:
        cause = " ".join(str(error).split("\n\t")[0].split())
        raise FormatError(f"the config cannot be evaluated: {cause}", file=path) from None
    for key in ("dataset_reader", DATA_PATH_KEYS[split]):
        if not isinstance(config, dict) or not config.get(key):
            raise FormatError(
                f"the config has no {key}", remedy="Add it, or give it in --overrides.", file=path
            )
    return config


def _training_device(config: Config) -> int:
    """Where AllenNLP trains this config. With no device named, that is a GPU if there is one."""
    if devices := (config.get("distributed") or {}).get("cuda_devices"):
        return devices[0]
    device = config.get("trainer", {}).get("cuda_device")
    if device is None:
        return 0 if torch.cuda.device_count() else -1
    return device


class AllenNlpRunner:
    """Trains and predicts in child processes.

    `lock` is the file descriptor of the experiment's lock. The children inherit it, so the folder
    stays locked while any of them is running.
    """

    def __init__(self, root: Path, jobs: int, lock: int) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._environment = {
            "OMP_NUM_THREADS": str(max(1, cores // jobs)),
            "DISCOURSE_CACHE": str(root.resolve() / "shared"),
            **os.environ,
        }
        self._lock = lock
        self._processes: list[subprocess.Popen[bytes]] = []
        self._stopped = False
        self._starting = threading.Lock()
        self._reading = threading.Lock()

    def train(self, run: Run, recover: bool) -> None:
        options = ["--overrides", json.dumps(run.overrides), "--file-friendly-logging"]
        options += ["--recover"] if recover else []
        self._allennlp(run, "train", run.config_file, "-s", run.folder, *options)

    def predict(self, run: Run, output: Path) -> None:
        options = ["--use-dataset-reader", "--silent", "--output-file", str(output)]
        options += ["--cuda-device", str(_training_device(run.config))]
        self._allennlp(run, "predict", run.archive, run.data_path, *options)

    def gold(self, run: Run) -> list[Document]:
        config = with_overrides(copy.deepcopy(run.config), run.overrides)
        settings = config.get("validation_dataset_reader") or config["dataset_reader"]
        if "rst" in (layers := settings.get("layers") or ()):
            # Every parser's veins are judged by the gold clusters, whether it reads them or not.
            settings["layers"] = [*layers, "clusters"]
        with self._reading:
            import_module_and_submodules(f"{_PACKAGE}.dataset_readers")
            try:
                reader = DatasetReader.from_params(Params(settings))
            except ConfigurationError as error:
                raise ModelError(f"the dataset reader cannot be built: {error}") from None
            if not hasattr(reader, "documents"):
                raise ModelError(
                    f"{type(reader).__name__} cannot give gold documents",
                    remedy="Use a reader that has a `documents(path)` method.",
                )
            return list(reader.documents(run.data_path))

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
            for process in self._processes:
                process.terminate()

    def _allennlp(self, run: Run, command: str, *arguments: str | Path) -> None:
        with self._starting, open(run.log, "ab") as log:
            if self._stopped:
                raise ModelError("the experiment was stopped")
            process = subprocess.Popen(
                [*_ALLENNLP, command, *arguments, "--include-package", _PACKAGE],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self._environment,
                pass_fds=[self._lock],
            )
            self._processes.append(process)
        if status := process.wait():
            lines = run.log.read_text(errors="replace").strip().splitlines()
            last = f": {lines[-1].rstrip('.')}" if lines and status > 0 else ""
            ending = f"status {status}" if status > 0 else f"signal {-status}"
            raise ModelError(f"`allennlp {command}` ended with {ending}{last}", file=run.log)
