"""A joint model that starts from an exported one."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from allennlp.common import Lazy, Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor

from discourse_plugins.dataset_readers.example import LAYER_LABELS
from discourse_plugins.errors import ModelError
from discourse_plugins.models.joint import JointModel
from discourse_plugins.modules.heads.head import DocumentHead, vocabulary_labels
from discourse_plugins.modules.pretrained import has_saved_weights
from discourse_plugins.training.fine_tuning.description import ENCODER_PREFIX
from discourse_plugins.training.fine_tuning.label_rows import load_head, weights_under
from discourse_plugins.training.fine_tuning.source import Source

logger = logging.getLogger(__name__)

Configs = dict[str, dict[str, Any]]


@Model.register("fine_tuned")
class FineTunedModel(JointModel):
    """Has an exported model's encoder, heads, labels and weights, and learns the data's new labels.

    A head that the data does not teach is kept as it is. The other arguments are `joint`'s.

    # Parameters

    start_from : `str`
        An exported model's folder, or `bundled` or `large`.
    text_field_embedder : `TextFieldEmbedder`
        One `windowed_transformer`, with no `model_name`. Its `window`, `word_shapes` and
        `block_roles` are the exported model's by default.
    heads : `dict[str, dict]`, optional
        By name, changes to a head's settings, or a whole new head with its `type`.
    default_heads : `dict[str, dict]`, optional
        Heads that are added only if the data has their layer and no other head predicts it.
    loss_weights : `dict[str, float]`, optional
        By default, the ones that the exported model was trained with.
    selection_metrics : `list[str]`, optional
        As the trainer's `validation_metric`. Those that the model has are summed as the metric
        `selection_score`, since a config cannot know which heads there will be.
    language : `str`, optional
        By default, the exported model's.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        start_from: str,
        text_field_embedder: Lazy[TextFieldEmbedder],
        heads: Configs | None = None,
        default_heads: Configs | None = None,
        loss_weights: dict[str, float] | None = None,
        selection_metrics: list[str] | None = None,
        language: str | None = None,
        serialization_dir: str | None = None,
        **kwargs: Any,
    ) -> None:
        self._source = source = Source(start_from, serialization_dir)
        self._taught_layers = set(vocabulary_labels(vocab, LAYER_LABELS))
        defaults = default_heads or {}
        configs = self._choose_heads(heads or {}, defaults)
        self._inherited = {
            name: head
            for name, head in source.heads.items()
            if configs[name]["type"] == head["config"]["type"]
        }
        weights = {name: head["loss_weight"] for name, head in self._inherited.items()} | {
            name: weight
            for name, weight in (loss_weights or {}).items()
            if name in configs or name not in defaults
        }
        embedder = text_field_embedder.construct(
            model_name=source.encoder_files,
            window=source.window,
            word_shapes=source.word_shapes,
            block_roles=source.block_roles,
            pretrained=False,
            serialization_dir=None,
        )
        super().__init__(
            vocab,
            embedder,
            {
                name: Lazy(DocumentHead, Params(config), serialization_dir=serialization_dir)
                for name, config in configs.items()
            },
            weights,
            language=language or source.language,
            serialization_dir=serialization_dir,
            **kwargs,
        )
        self._selection_metrics = selection_metrics or []
        if any(name[:1] not in ("+", "-") for name in self._selection_metrics):
            raise ConfigurationError("each of the selection_metrics must start with + or -")
        self._check_layers()
        if not has_saved_weights(serialization_dir):
            self._load_weights(source.weights())

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        metrics: dict[str, float] = {}
        for layer, figures in self._layer_metrics(reset).items():
            # A kept head has only zeros where the documents do not annotate its layer.
            if layer in self._taught_layers or any(figures.values()):
                metrics |= figures
        if selected := [name for name in self._selection_metrics if name[1:] in metrics]:
            metrics["selection_score"] = sum(
                metrics[name[1:]] * (1 if name[0] == "+" else -1) for name in selected
            )
        return metrics

    def _choose_heads(self, changes: Configs, defaults: Configs) -> Configs:
        configs = {name: self._source.head_config(name) for name in self._source.heads}
        for name, change in changes.items():
            configs[name] = _changed(configs.get(name) or defaults.get(name, {}), change)
            if "type" not in configs[name]:
                raise ConfigurationError(
                    f"heads names {name!r}, which has no type and is none of the model's heads "
                    f"{list(self._source.heads)}"
                )
        predicted = {_layer(config) for config in configs.values()}
        for name, config in defaults.items():
            layer = _layer(config)
            if layer is None or layer in self._taught_layers - predicted:
                configs.setdefault(name, config)
        return configs

    def _head_vocabulary(self, name: str) -> Vocabulary:
        """The exported head's labels come first, so each keeps its number."""
        taught = super()._head_vocabulary(name)
        if name not in self._inherited:
            return taught
        vocab = Vocabulary(tokens_to_add=self._inherited[name]["vocabulary"])
        vocab.extend_from_vocab(taught)
        return vocab

    def _layers_to_learn(self) -> Iterable[str]:
        kept = [self.heads[name] for name in self._inherited]
        return [layer for layer, head in self.layers.items() if head not in kept]

    def _check_layers(self) -> None:
        decoders = [head.decoder_class for head in self.layers.values() if head.decoder_class]
        provided = {layer for decoder in decoders for layer in decoder.provides}
        if self._taught_layers and not self._taught_layers & provided:
            raise ModelError(
                f"the training data has none of the model's layers ({', '.join(self.layers)})",
                remedy="Train on annotated documents, and list their layers under the reader's "
                "`layers`.",
            )
        for decoder in decoders:
            if missing := set(decoder.requires) - provided - set(self._given):
                raise ModelError(
                    f"the head for {decoder.provides[0]} needs {min(missing)}, which the model "
                    "does not predict and the training data does not teach"
                )
        if untaught := [layer for layer in self.layers if layer not in self._taught_layers]:
            logger.info("The data has no %s, so those heads are kept.", " or ".join(untaught))

    def _load_weights(self, state: Mapping[str, Tensor]) -> None:
        try:
            next(self.embedder.children()).load_state_dict(weights_under(ENCODER_PREFIX, state))
        except RuntimeError as error:
            raise ConfigurationError(
                "the embedder must be one windowed_transformer, with the encoder, word_shapes "
                "and block_roles of the model in start_from"
            ) from error
        for name, head in self._inherited.items():
            load_head(name, self._head(name), state, head["label_rows"])


def _layer(config: Mapping[str, Any]) -> str | None:
    decoder = DocumentHead.resolve_class_name(config["type"])[0].decoder_class
    return decoder.provides[0] if decoder else None


def _changed(config: Any, change: Any) -> Any:
    """A change that names another type replaces the whole config, and any other is merged in."""
    if not (isinstance(config, dict) and isinstance(change, dict)):
        return change
    if change.get("type", config.get("type")) != config.get("type"):
        return change
    return config | {key: _changed(config.get(key), value) for key, value in change.items()}
