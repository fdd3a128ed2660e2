"""What an experiment is made of, and where its files lie."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from discourse_plugins.errors import InputError
from discourse_plugins.formats.text import read_text, write_atomically

MANIFEST = "experiment.json"
DATA_PATH_KEYS = {"dev": "validation_data_path", "test": "test_data_path"}

_LOCK = ".lock"

Config = dict[str, Any]


@dataclass(frozen=True)
class Run:
    """One config trained with one seed and fold, which are set by `overrides`, not `config`."""

    root: Path
    name: str
    config: Config
    seed: int
    fold: int | None
    folds: int | None
    split: str

    def __str__(self) -> str:
        return f"{self.name} seed {self.seed}" + ("" if self.fold is None else f" fold {self.fold}")

    @property
    def folder(self) -> Path:
        fold = "" if self.fold is None else f"-fold-{self.fold}"
        return self.root / "runs" / self.name / f"seed-{self.seed}{fold}"

    @property
    def log(self) -> Path:
        # The log lies beside the run's folder, which must be empty when AllenNLP starts.
        return self.folder.with_suffix(".log")

    @property
    def config_file(self) -> Path:
        return self.folder.parent / "config.json"

    @property
    def archive(self) -> Path:
        return self.folder / "model.tar.gz"

    @property
    def trained_mark(self) -> Path:
        # AllenNLP also writes an archive when it is interrupted, so a finished run needs a mark.
        return self.folder / "trained"

    @property
    def gold(self) -> Path:
        return self.folder / f"{self.split}.gold.jsonl"

    @property
    def predicted(self) -> Path:
        return self.folder / f"{self.split}.predicted.jsonl"

    @property
    def finished(self) -> bool:
        return self.gold.is_file() and self.predicted.is_file()

    @property
    def data_path(self) -> str:
        return self.config[DATA_PATH_KEYS[self.split]]

    @property
    def overrides(self) -> Config:
        overrides: Config = dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), self.seed)
        if self.fold is not None:
            split = {"type": "fold", "fold": self.fold, "folds": self.folds}
            overrides |= {f"{reader}.split": split for reader in _readers(self.config)}
        return overrides


@dataclass(frozen=True)
class Plan:
    """Evaluated configs by name, the baseline first. Seeds count from 1 and folds from 0."""

    root: Path
    configs: dict[str, Config]
    seeds: int
    folds: int | None = None
    split: str = "test"

    @property
    def runs(self) -> list[Run]:
        """All runs, in order of seed, so an experiment that stops early can still be compared."""
        return [
            Run(self.root, name, config, seed, fold, self.folds, self.split)
            for seed in range(1, self.seeds + 1)
            for fold in (range(self.folds) if self.folds else [None])
            for name, config in self.configs.items()
        ]


def _readers(config: Config) -> Iterator[str]:
    """The dotted key of every reader, down to those of tasks and of configs inside the model.

    A resolver that kept the corpus's own split would have learnt from the fold's test documents.
    """
    waiting = [("", config)]
    while waiting:
        prefix, part = waiting.pop()
        for key, value in part.items():
            if not isinstance(value, dict):
                continue
            if key not in ("dataset_reader", "validation_dataset_reader"):
                waiting.append((f"{prefix}{key}.", value))
            elif value.get("type") == "multitask":
                yield from (f"{prefix}{key}.readers.{task}" for task in value["readers"])
            else:
                yield f"{prefix}{key}"


def config_names(paths: Sequence[Path]) -> list[str]:
    """Each file's stem, with its folder's name in front where two stems are the same."""
    stems = Counter(path.stem for path in paths)
    names = [
        path.stem if stems[path.stem] == 1 else f"{path.resolve().parent.name}-{path.stem}"
        for path in paths
    ]
    for path, name in zip(paths, names, strict=True):
        if names.count(name) > 1:
            raise InputError(
                "this config, or another of its name, is given twice",
                remedy="Give each config once, under a name of its own.",
                file=path,
            )
    return names


def load_plan(root: Path, split: str = "test") -> Plan:
    path = root / MANIFEST
    if not path.is_file():
        raise InputError("no experiment is here", remedy="Name the configs to train.", file=root)
    try:
        saved = json.loads(read_text(path))
        return Plan(root, dict(saved["configs"]), int(saved["seeds"]), saved["folds"], split)
    except (ValueError, KeyError, TypeError):
        raise InputError(
            "this is not the record of an experiment", remedy="Give -o another folder.", file=path
        ) from None


def recorded_seeds(root: Path) -> int:
    """How many seeds the experiment in this folder has, or one if there is none yet."""
    return load_plan(root).seeds if (root / MANIFEST).is_file() else 1


@contextmanager
def claimed(plan: Plan) -> Iterator[int]:
    """Record the plan in its folder, and keep other commands out. Gives the lock's descriptor.

    A folder may gain seeds and configs. Raises InputError, having changed nothing, if it holds
    anything else that the plan would mix with its own results.
    """
    import fcntl

    root = plan.root
    if root.exists() and not (root / MANIFEST).exists() and not _is_empty_folder(root):
        raise InputError(
            "this is neither an empty folder nor an experiment",
            remedy="Give -o a new folder.",
            file=root,
        )
    root.mkdir(parents=True, exist_ok=True)
    with open(root / _LOCK, "a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                "an experiment, or one of its runs, is still working here",
                remedy="Wait for it or stop it.",
                file=root,
            ) from None
        if (root / MANIFEST).exists() and (conflict := _conflict(load_plan(root), plan)):
            raise InputError(
                f"this folder holds another experiment: {conflict}",
                remedy="Give -o a new folder, or repeat the command that started this one.",
                file=root,
            )
        record = {"seeds": plan.seeds, "folds": plan.folds, "configs": plan.configs}
        write_atomically(root / MANIFEST, json.dumps(record, indent=2) + "\n")
        for path, config in {run.config_file: run.config for run in plan.runs}.items():
            write_atomically(path, json.dumps(config, indent=2) + "\n")
        yield lock.fileno()


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and all(entry.name == _LOCK for entry in path.iterdir())


def _conflict(old: Plan, new: Plan) -> str | None:
    for name, config in old.configs.items():
        # A config that has no checkpoint or result yet may be changed or removed.
        files = (old.root / "runs" / name).glob("*/*")
        if not any(file.suffix in (".th", ".gz", ".jsonl") for file in files):
            continue
        if name not in new.configs:
            return f"it has runs of {name}"
        if old.folds != new.folds:
            return f"it has {old.folds or 'no'} folds"
        if config != new.configs[name]:
            return f"its {name} differs in {_first_difference(config, new.configs[name])}"
    return None


def _first_difference(old: Any, new: Any) -> str:
    keys = []
    while isinstance(old, dict) and isinstance(new, dict):
        key = min(key for key in old | new if old.get(key, ...) != new.get(key, ...))
        keys.append(key)
        old, new = old.get(key), new.get(key)
    return ".".join(keys)
