"""AllenNLP's `from_archive`, changed so that the new archive does not need the old one."""

import shutil
from contextlib import nullcontext
from pathlib import Path
from typing import Optional

from allennlp.common import Params
from allennlp.common.file_utils import cached_path
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.models.archival import CONFIG_NAME, extracted_archive, load_archive

from discourse_plugins.modules.heads.head import vocabulary_labels
from discourse_plugins.modules.pretrained import has_saved_weights, is_trained, keep_folder
from discourse_plugins.modules.wordpiece_indexer import TOKENISATION_LABELS

# The parent's files are kept inside `vocabulary`, the only folder that AllenNLP archives whatever
# the config says. It ignores names that start with a dot when it reads the vocabulary.
_PARENT = Path("vocabulary", ".parent")


@Model.register("from_archive", constructor="from_parent", exist_ok=True)
class FromArchive(Model):
    """Keeps all of the parent archive but its weights with the run, and builds the model from that
    when the run is recovered or its archive is loaded."""

    # AllenNLP picks the predictor by the config's `type`, and never sees the parent's class.
    default_predictor = "discourse"

    @classmethod
    def from_parent(
        cls,
        archive_file: str,
        vocab: Optional[Vocabulary] = None,
        serialization_dir: str | None = None,
    ) -> Model:
        """The model in `archive_file`, with its vocabulary extended by the run's `vocab`."""
        kept = Path(serialization_dir, _PARENT) if serialization_dir else None
        if kept and kept.exists() and has_saved_weights(serialization_dir):
            model = _without_weights(kept)
        else:
            path = Path(cached_path(archive_file))
            with nullcontext(path) if path.is_dir() else extracted_archive(path) as parent:
                model = load_archive(parent).model
                # A finished run is only read, even if an earlier release kept nothing in it.
                if kept and not kept.exists() and not is_trained(serialization_dir):
                    keep_folder(kept, lambda staging: _copy_files(Path(parent), staging))
        if vocab:
            model.vocab.extend_from_vocab(_without_tokenisation(vocab))
            model.extend_embedder_vocab()
        return model


def _without_tokenisation(vocab: Vocabulary) -> Vocabulary:
    """The parent goes on being tokenised as it was trained, whatever the new run recorded."""
    names = vocab.get_namespaces() - {TOKENISATION_LABELS}
    labels = {name: each for name in names if (each := vocabulary_labels(vocab, name))}
    unpadded = [name for name in labels if not vocab.is_padded(name)]
    return Vocabulary(tokens_to_add=labels, non_padded_namespaces=unpadded)


def _copy_files(parent: Path, folder: Path) -> None:
    included = Params.from_file(parent / CONFIG_NAME).get("include_in_archive", None) or []
    for pattern in (CONFIG_NAME, "vocabulary", *included):
        for path in parent.glob(pattern):
            copy = folder / path.relative_to(parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(path, copy, dirs_exist_ok=True)
            else:
                shutil.copyfile(path, copy)
    # This tells the modules that weights will follow, so that none fetches pretrained ones.
    (folder / "weights.th").touch()


def _without_weights(folder: Path) -> Model:
    config = Params.from_file(folder / CONFIG_NAME)
    settings = config.get("vocabulary", Params({}))
    vocab = Vocabulary.from_files(
        folder / "vocabulary", settings.get("padding_token", None), settings.get("oov_token", None)
    )
    params = config.get("model")
    remove_keys_from_params(params)
    return Model.from_params(vocab=vocab, params=params, serialization_dir=str(folder))
