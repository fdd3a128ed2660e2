"""An exported model's manifest: its language, its encoder, its decoders and their labels."""

from __future__ import annotations

import json
import zlib
from pathlib import Path
from typing import Any

import discourse_plugins.decoding.analysis  # noqa: F401  (it registers this package's decoders)
from discourse_plugins.decoding.decoder import DECODERS, Decoder
from discourse_plugins.errors import ModelError
from discourse_plugins.extensions import ENTRY_POINTS, load_extensions
from discourse_plugins.inputs.wordpieces import WORD_BY_WORD

FORMAT = "discourse_plugins model"
VERSION = 2
MANIFEST = "manifest.json"
RESTORE = "Copy the model again, or export it again."

# Version 1 had one decoder for each layer, so its manifests name none.
_VERSION_1_DECODERS = {
    "edus": "word_boundaries",
    "rst": "shift_reduce",
    "relations": "clause_anchors",
    "clusters": "antecedent_ranking",
}


def read_manifest(folder: Path) -> dict[str, Any]:
    """The folder's manifest, checked, and with all the keys of the current version."""
    path = folder / MANIFEST
    if not path.is_file():
        raise ModelError(
            f"this is no exported model: it has no {MANIFEST}",
            remedy="Make one with `discourse export DIR/model.tar.gz -o FOLDER`.",
            file=folder,
        )
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] == FORMAT and manifest["version"] > VERSION:
            raise ModelError(
                f"the model has format version {manifest['version']}, "
                f"and {VERSION} is the newest known",
                remedy="Upgrade discourse_plugins.",
                file=path,
            )
        if manifest["format"] == FORMAT and manifest["checksum"] == manifest_checksum(manifest):
            return _from_version_1(manifest) if manifest["version"] == 1 else manifest
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise ModelError("the model's manifest is damaged", remedy=RESTORE, file=path)


def manifest_checksum(manifest: dict[str, Any]) -> int:
    """Over all that the runtime reads. The layers' settings are left free to be tuned."""
    entries = manifest["layers"]
    layers = {name: [each["networks"], sorted(each["settings"])] for name, each in entries.items()}
    covered = [manifest["encoder"], manifest["checksums"], layers]
    if manifest["version"] > 1:
        decoders = {name: [each["decoder"], each["labels"]] for name, each in entries.items()}
        covered += manifest["language"], decoders
    if "calibration" in manifest:
        covered.append(manifest["calibration"])
    return zlib.crc32(json.dumps(covered, sort_keys=True).encode())


def decoder_class(name: str) -> type[Decoder]:
    """The decoder of this type, which an installed extension may have to provide."""
    if name not in DECODERS:
        load_extensions()
    if name not in DECODERS:
        raise ModelError(
            f"the model needs the decoder {name!r}, and no installed package provides it",
            remedy=f"Install the package that trained it. It must list its module under the "
            f"entry points {ENTRY_POINTS!r}, or be imported first.",
        )
    return DECODERS[name]


def _from_version_1(manifest: dict[str, Any]) -> dict[str, Any]:
    manifest["language"] = "en"
    manifest["encoder"]["tokenisation"] = WORD_BY_WORD
    for name, entry in manifest["layers"].items():
        entry["decoder"] = _VERSION_1_DECODERS[name]
        entry["labels"] = DECODERS[entry["decoder"]].labels(entry["settings"])
    return manifest
