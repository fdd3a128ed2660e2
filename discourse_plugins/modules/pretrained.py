"""A pretrained encoder's files, kept with the run so that its archive needs no hub."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from allennlp.common.checks import ConfigurationError
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from discourse_plugins.errors import ModelError
from discourse_plugins.inputs.windows import MIN_WINDOW

# Configs list this folder in `include_in_archive`, which puts the files into the archive.
ENCODERS_FOLDER = "encoders"


def is_trained(serialization_dir: str | None) -> bool:
    """Whether this is an unpacked archive or a run with a best epoch, whose weights will load."""
    names = ("weights.th", "best.th")
    return serialization_dir is not None and any(Path(serialization_dir, n).exists() for n in names)


def has_saved_weights(serialization_dir: str | None) -> bool:
    """As `is_trained`, but also true of a run that is being recovered from its first checkpoint."""
    return is_trained(serialization_dir) or (
        serialization_dir is not None and any(Path(serialization_dir).glob("model_state_*.th"))
    )


def keep_folder(folder: Path, write: Callable[[Path], object]) -> None:
    """Have `write` fill a new folder, which appears whole even if several workers all write it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        staging = Path(scratch, "files")
        staging.mkdir()
        write(staging)
        try:
            staging.rename(folder)
        except OSError:
            if not folder.exists():  # if it does, another worker was first
                raise


def encoder_files(model_name: str, serialization_dir: str | None) -> str:
    """Where the encoder's config and tokenizer are: in the run's folder, saved on first use."""
    if serialization_dir is None:
        return model_name
    digest = hashlib.sha256(model_name.encode()).hexdigest()[:12]
    folder = Path(serialization_dir, ENCODERS_FOLDER, digest)
    if not folder.exists():
        try:
            config = AutoConfig.from_pretrained(model_name)
            tokenizer = AutoTokenizer.from_pretrained(model_name)
        except OSError as error:
            raise ModelError(
                f"the encoder {model_name!r} could not be loaded",
                remedy="Give a folder or a Hugging Face model id, and check the network.",
            ) from error
        if tokenizer.cls_token is None or tokenizer.sep_token is None:
            raise ModelError(
                f"{model_name!r} has no tokens like BERT's [CLS] and [SEP], to put around a window",
                remedy="Use an encoder such as BERT, RoBERTa, XLM-R or ModernBERT.",
            )
        files = config, tokenizer
        keep_folder(folder, lambda staging: [file.save_pretrained(staging) for file in files])
    return str(folder)


def load_transformer(
    model_name: str,
    serialization_dir: str | None,
    attention_dropout: float | None,
    pretrained: bool = True,
    layers: int | None = None,
) -> PreTrainedModel:
    """Build the encoder. Pretrained weights are not read if a trained model's will replace them."""
    # cuDNN's attention is compiled anew for each shape, and few of our batches share one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    config = AutoConfig.from_pretrained(encoder_files(model_name, serialization_dir))
    if attention_dropout is not None:
        for name in ("attention_probs_dropout_prob", "attention_dropout"):
            if hasattr(config, name):
                setattr(config, name, attention_dropout)
    if layers is not None:
        if not 1 <= layers <= config.num_hidden_layers:
            raise ConfigurationError(
                f"the encoder can keep from 1 to {config.num_hidden_layers} layers, not {layers}"
            )
        config.num_hidden_layers = layers
    # ModernBERT would compile parts of itself on a GPU, and compiled parts cannot be exported.
    if hasattr(config, "reference_compile"):
        config.reference_compile = False
    if is_trained(serialization_dir) or not pretrained:
        transformer = AutoModel.from_config(config, torch_dtype=torch.float32)
    else:
        transformer = AutoModel.from_pretrained(model_name, config=config)
    transformer.pooler = None  # only sentence classification uses it
    return transformer.train()


def checked_window(transformer: PreTrainedModel, window: int, serialization_dir: str | None) -> int:
    """The window's length, after a check that the encoder has enough position embeddings."""
    rows = longest = transformer.config.max_position_embeddings
    positions = getattr(getattr(transformer, "embeddings", None), "position_embeddings", None)
    # RoBERTa and MPNet count positions from the row after the one for padding.
    if (padding := getattr(positions, "padding_idx", None)) is not None:
        longest -= padding + 1
    # Version 1 accepted windows as long as the table of positions, and its archives must open.
    if is_trained(serialization_dir) and longest < window <= rows:
        return longest
    if not MIN_WINDOW <= window <= longest:
        raise ConfigurationError(f"window must be from {MIN_WINDOW} to {longest}, not {window}")
    return window
