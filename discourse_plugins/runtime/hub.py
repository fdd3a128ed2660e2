"""Downloading an exported model from the Hugging Face hub."""

from __future__ import annotations

from pathlib import Path

from huggingface_hub import errors, hf_hub_download

from discourse_plugins.errors import ModelError
from discourse_plugins.runtime.manifest import MANIFEST, read_manifest

_LOG_IN = "put an access token in $HF_TOKEN."


def download_model(repository: str, revision: str | None) -> Path:
    """Fetch the manifest and the files that it lists. What the cache has is not fetched again.

    Args:
        repository: The id, as `owner/name`.
        revision: A branch, a tag or a commit. None is the main branch.

    Returns:
        The model's folder in the cache.
    """
    folder = _download(repository, MANIFEST, revision).parent
    # The folder is named after the commit, so all files are of one even if the branch moves.
    for name in read_manifest(folder)["checksums"]:
        if Path(name).name != name:
            raise ModelError(f"the manifest lists {name!r}, which is outside the model's folder")
        _download(repository, name, folder.name)
    return folder


def _download(repository: str, name: str, revision: str | None) -> Path:
    try:
        return Path(hf_hub_download(repository, name, revision=revision))
    except errors.GatedRepoError as error:
        raise ModelError(
            "this model on the Hugging Face hub is gated",
            remedy=f"Ask for access on its page, and {_LOG_IN}",
        ) from error
    except errors.RepositoryNotFoundError as error:
        raise ModelError(
            "there is no such folder, and the Hugging Face hub shows no model by that name",
            remedy=f"If it is private, {_LOG_IN}",
        ) from error
    except errors.RevisionNotFoundError as error:
        raise ModelError(f"the model on the hub has no revision {revision!r}") from error
    except errors.LocalEntryNotFoundError as error:
        raise ModelError(
            "there is no such folder, the model is not in the cache, and the Hugging Face hub "
            f"cannot be reached: {_first_line(error.__cause__ or error)}",
            remedy="Connect once to download it, or name a copy of its folder.",
        ) from error
    except errors.EntryNotFoundError as error:
        raise ModelError(
            f"this is no whole exported model: its repository on the hub has no {name}",
            remedy="Upload the folder that `discourse export` writes.",
        ) from error
    except Exception as error:  # each version of the library lets other kinds through
        raise ModelError(f"{name} cannot be downloaded: {_first_line(error)}") from error


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
