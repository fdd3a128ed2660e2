"""The exported model that a run starts from."""

import inspect
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from torch import Tensor
from transformers import AutoConfig

from discourse_plugins.errors import ModelError
from discourse_plugins.models.attached import digest
from discourse_plugins.modules.heads.head import DocumentHead
from discourse_plugins.modules.pretrained import ENCODERS_FOLDER, keep_folder
from discourse_plugins.runtime.locate import locate
from discourse_plugins.runtime.model_folder import TOKENIZER, ModelFolder
from discourse_plugins.training.fine_tuning.description import DESCRIPTION, SPECIAL_TOKENS
from discourse_plugins.training.fine_tuning.weight_index import read_weights


class Source:
    """The configs, labels, tokenizer and weights of an exported model.

    On first use all but the weights are copied into the run's folder, so that the run's
    checkpoints and its archive do not need the exported model.

    # Parameters

    name : `str`
        An exported model's folder, or `bundled` or `large`.
    serialization_dir : `str`, optional
        The run's folder.
    """

    def __init__(self, name: str, serialization_dir: str | None) -> None:
        self._name = name
        if serialization_dir is None:
            self._scratch = tempfile.TemporaryDirectory()
            serialization_dir = self._scratch.name
        kept = Path(serialization_dir, ENCODERS_FOLDER, f"source-{digest(name)}")
        if not kept.exists():
            exported = _open(name)
            keep_folder(kept, lambda staging: _write_files(exported, staging))
        self._description = json.loads((kept / DESCRIPTION).read_bytes())
        self._manifest = self._description["manifest"]
        # The encoder's config and tokenizer, as transformers reads them.
        self.encoder_files = str(kept)
        self.language: str = self._manifest["language"]
        self.output_dim: int = AutoConfig.from_pretrained(kept).hidden_size
        self.window: int = self._manifest["encoder"]["window"]
        self.tokenisation: str = self._manifest["encoder"]["tokenisation"]
        self.word_shapes: bool = self._description["word_shapes"]
        self.block_roles: bool = self._manifest["encoder"].get("block_roles", False)
        self.heads: dict[str, dict[str, Any]] = self._description["heads"]

    def head_config(self, name: str) -> dict[str, Any]:
        """The config of one of `heads`, with any settings that were tuned in the manifest."""
        head = self.heads[name]
        config = head["config"]
        # AllenNLP would import a dotted name, and opening an exported model must run no code.
        unknown = [each for each in _types(config) if "." in each]
        if unknown or config["type"] not in DocumentHead.list_available():
            raise ModelError(
                f"the head {name!r} needs the type {(unknown or [config['type']])[0]!r}, "
                "and no imported package registers it",
                remedy="Name the package that trained it with --include-package.",
                file=self._name,
            )
        settings = self._manifest["layers"][head["layer"]]["settings"] if head["layer"] else {}
        arguments = inspect.signature(DocumentHead.by_name(config["type"])).parameters
        return config | {
            key: value
            for key, value in settings.items()
            if key in arguments and value != head["settings"].get(key)
        }

    def weights(self) -> dict[str, Tensor]:
        """Its parameters by name. Only these need the exported model to be in its place."""
        exported = _open(self._name)
        if exported.manifest["checksum"] != self._manifest["checksum"]:
            raise ModelError(
                "the model has changed since this run began",
                remedy="Start the run again with --force.",
                file=exported.path,
            )
        return read_weights(exported, self._description["weights"])


def _open(name: str) -> ModelFolder:
    exported = ModelFolder(locate(name))
    if DESCRIPTION not in exported.manifest["checksums"]:
        raise ModelError(
            f"the model {name!r} was exported by an earlier release, which left out what "
            "training needs",
            remedy="Export its archive again with `discourse export`, or leave out `start_from` "
            "to train from a pretrained encoder.",
        )
    return exported


def _write_files(exported: ModelFolder, folder: Path) -> None:
    description = json.loads(exported.read(DESCRIPTION))
    description["encoder"].pop("auto_map", None)  # it names code to run
    tokenizer_config = {role: description["special_tokens"][role] for role in SPECIAL_TOKENS} | {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "add_prefix_space": description["add_prefix_space"],
    }
    (folder / TOKENIZER).write_bytes(exported.read(TOKENIZER))
    for name, contents in (
        ("tokenizer_config.json", tokenizer_config),
        ("config.json", description["encoder"]),
        (DESCRIPTION, description | {"manifest": exported.manifest}),
    ):
        (folder / name).write_text(json.dumps(contents))


def _types(config: Any) -> Iterator[str]:
    """Every name that a config gives as a `type`, at any depth."""
    if isinstance(config, dict):
        if isinstance(config.get("type"), str):
            yield config["type"]
        config = list(config.values())
    if isinstance(config, list):
        for item in config:
            yield from _types(item)
