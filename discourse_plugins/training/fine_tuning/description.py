"""What an export records, beside the runtime's files, so that its model can be built again."""

import json
from pathlib import Path
from typing import Any, cast

import numpy as np
from allennlp.data import Vocabulary
from transformers import PreTrainedTokenizerFast

from discourse_plugins.models.joint import JointModel
from discourse_plugins.modules.heads.head import DocumentHead, vocabulary_labels
from discourse_plugins.modules.windowed_embedder import WindowedTransformerEmbedder
from discourse_plugins.training.fine_tuning.weight_index import WeightIndex

DESCRIPTION = "fine_tuning.json"
SPECIAL_TOKENS = ("cls_token", "sep_token", "unk_token", "mask_token", "pad_token")
# Parameters are stored as `encoder.NAME` or `heads.HEAD.NAME`.
ENCODER_PREFIX, HEADS_PREFIX = "encoder.", "heads."


def write_description(
    model: JointModel,
    tokenizer: PreTrainedTokenizerFast,
    index: WeightIndex,
    folder: Path,
    int8: bool,
) -> None:
    """Describe the encoder, the output heads, and the heads that only train the encoder.

    All of the runtime's files in `folder` must have been added to `index`.
    """
    embedder = cast(WindowedTransformerEmbedder, next(model.embedder.children()))
    state = embedder.state_dict(prefix=ENCODER_PREFIX)
    heads = {}
    for name, config in model.head_configs.items():
        head = cast(DocumentHead, model.heads[name])
        if head.is_inherited and (head.layer is None or model.layers[head.layer] is head):
            state |= head.state_dict(prefix=f"{HEADS_PREFIX}{name}.")
            heads[name] = {
                "config": config,
                "layer": head.layer,
                "settings": head.settings(),
                "loss_weight": model.loss_weights.get(name, 1.0),
                "vocabulary": _namespaces(model.head_vocabularies[name]),
                "label_rows": head.label_rows(),
            }
    config = json.loads(embedder.transformer.config.to_json_string(use_diff=False))
    pre_tokenizer = tokenizer.backend_tokenizer.pre_tokenizer
    description: dict[str, Any] = {
        # The private keys describe the process that loaded the encoder, and name its files.
        "encoder": {key: value for key, value in config.items() if not key.startswith("_")},
        "word_shapes": embedder.shape_embedding is not None,
        "special_tokens": {role: tokenizer.special_tokens_map.get(role) for role in SPECIAL_TOKENS},
        "add_prefix_space": getattr(pre_tokenizer, "add_prefix_space", False),
        "heads": heads,
        "weights": index.write(state, folder, np.float16 if int8 else np.float32),
    }
    (folder / DESCRIPTION).write_text(json.dumps(description) + "\n")


def _namespaces(vocab: Vocabulary) -> dict[str, list[str]]:
    """The labels by namespace. Those with a dot are left out: they repeat one corpus's labels."""
    names = sorted(name for name in vocab.get_namespaces() if "." not in name)
    return {name: vocabulary_labels(vocab, name) for name in names}
