"""One encoder under any number of heads."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, cast

import torch
from allennlp.common import Lazy, Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import LANGUAGE_LABELS, LAYER_LABELS, Example
from discourse_plugins.dataset_readers.sentences import with_sentences
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.errors import ModelError
from discourse_plugins.inputs.languages import ENGLISH, is_same_language
from discourse_plugins.models.head_choice import check_corpora, corpora_vocabulary, output_heads
from discourse_plugins.modules.gates import CorefGate
from discourse_plugins.modules.heads.head import DocumentHead, vocabulary_labels
from discourse_plugins.modules.pretrained import is_trained
from discourse_plugins.structures.document import Document

ARCHIVE_VERSION = 2


def check_archive_version(version: int) -> None:
    if version > ARCHIVE_VERSION:
        raise ModelError(
            f"this model has format version {version}, and {ARCHIVE_VERSION} is the newest known",
            remedy="Upgrade discourse_plugins.",
        )


def _head_config(lazy: Lazy[DocumentHead], head: DocumentHead) -> dict[str, Any]:
    """The config that builds this head again. A model's default head was given no `type`."""
    names = (n for n in DocumentHead.list_available() if DocumentHead.by_name(n) is type(head))
    return {"type": next(names, type(head).__name__)} | lazy._params.as_dict(quiet=True)


@Model.register("joint")
class JointModel(Model):
    """Encodes a document once, and gives its word vectors to every head.

    # Parameters

    text_field_embedder : `TextFieldEmbedder`
    heads : `dict[str, DocumentHead]`
        Under a multitask reader, an instance trains only the head that has its task's name.
    loss_weights : `dict[str, float]`, optional
        By the heads' names. Each is 1 unless given.
    given : `list[str]`, optional
        The gold layers that the model sees when it is scored on a corpus. By default, none.
    head_corpora : `dict[str, list[str]]`, optional
        For a head that must not learn from every corpus, the ones that it learns from. It has
        only their labels.
    outputs : `dict[str, str]`, optional
        For a layer that has several heads, the one that predicts it and is scored.
    language : `str`, optional (default = `"en"`)
        The code of the training texts' language.
    format_version : `int`, optional (default = `1`)
        The version of the archive's format.
    """

    default_predictor = "discourse"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        heads: dict[str, Lazy[DocumentHead]],
        loss_weights: dict[str, float] | None = None,
        given: list[str] | None = None,
        format_version: int = 1,
        head_corpora: dict[str, list[str]] | None = None,
        outputs: dict[str, str] | None = None,
        language: str = ENGLISH,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        check_archive_version(format_version)
        self.embedder = text_field_embedder
        input_dim = text_field_embedder.get_output_dim()
        self.language = language
        self.loss_weights = loss_weights or {}
        self._head_corpora = head_corpora or {}
        for key, named in (("loss_weights", loss_weights), ("head_corpora", head_corpora)):
            if unknown := [name for name in named or () if name not in heads]:
                raise ConfigurationError(f"{key} names {unknown[0]!r}, which is no head")
        self.head_vocabularies = {name: self._head_vocabulary(name) for name in heads}
        built: dict[str, DocumentHead] = {
            name: head.construct(vocab=self.head_vocabularies[name], input_dim=input_dim)
            for name, head in heads.items()
        }
        self.head_configs = {name: _head_config(heads[name], built[name]) for name in heads}
        self.heads = nn.ModuleDict(built)
        self.layers = output_heads(built, outputs or {}, is_trained(self.serialization_dir))
        self._given = given or []
        self._check_training_data()
        if not is_trained(self.serialization_dir):
            check_corpora(vocab, built, self._head_corpora)
        self._has_coref_gate = any(isinstance(part, CorefGate) for part in self.embedder.modules())
        self.needs_clusters = self._has_coref_gate or any(
            head.needs_clusters for head in built.values()
        )

    @classmethod
    def from_params(cls, params: Params, **extras: Any) -> Self:
        # A newer archive may have settings that are unknown here, so its version is read first.
        check_archive_version(params.get("format_version", 1))
        return super().from_params(params, **extras)

    def forward(
        self, text: TextFieldTensors, examples: list[Example], task: list[str] | None = None
    ) -> dict[str, Any]:
        for number, example in enumerate(examples):
            # A task that only trains the encoder has another corpus, which may have no EDUs.
            is_auxiliary = task and self._head(task[number]).layer not in self.layers
            example.given = example.document.only() if is_auxiliary else self.given(example)
        gate_inputs = {}
        if self._has_coref_gate:
            gate_inputs["clusters"] = [
                [example.words.covering(cluster) for cluster in example.given.clusters]
                for example in examples
            ]
        # shape: (batch, words, dim)
        batch = self.embedder(text, **gate_inputs)
        vectors = [rows[: len(each.words)] for rows, each in zip(batch, examples, strict=True)]
        output: dict[str, Any] = {}
        if any(each.is_gold and (self.training or not each.is_filler) for each in examples):
            output["loss"] = self._loss(vectors, examples, task)
        if not self.training:
            output["document"] = [
                self._decode(*pair) for pair in zip(vectors, examples, strict=True)
            ]
        return output

    def given(self, example: Example) -> Document:
        """What the model may see of an example. It is worked out once, not once an epoch."""
        if self not in example.cache:
            document = example.document
            # The reader has left a gold document only the blocks that the model may see.
            example.cache[self] = self.prepare(
                document.only(*self._given, "blocks") if example.is_gold else document
            )
        return example.cache[self]

    def prepare(self, document: Document) -> Document:
        """The document with all that the model needs as input. Subclasses add to this."""
        if "edus" not in self.layers and document.has("edus"):
            return with_sentences(document, self.language)
        return document

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        by_layer = self._layer_metrics(reset).values()
        return {name: value for figures in by_layer for name, value in figures.items()}

    def _layer_metrics(self, reset: bool) -> dict[str, dict[str, float]]:
        return {
            layer: head.metric.get_metric(reset)
            for layer, head in self.layers.items()
            if head.metric and layer not in self._given and not self.training
        }

    def _head_vocabulary(self, name: str) -> Vocabulary:
        corpora = self._head_corpora.get(name)
        return self.vocab if corpora is None else corpora_vocabulary(self.vocab, corpora)

    def _layers_to_learn(self) -> Iterable[str]:
        return self.layers

    def _head(self, task: str) -> DocumentHead:
        if task not in self.heads:
            raise ConfigurationError(f"the task {task!r} is none of the heads {list(self.heads)}")
        return cast(DocumentHead, self.heads[task])

    def _learns_from(self, head: str, example: Example) -> bool:
        # The validation data belongs to no named corpus.
        corpora = self._head_corpora.get(head)
        return corpora is None or example.corpus is None or example.corpus in corpora

    def _check_training_data(self) -> None:
        """A head with nothing to learn from, or a gate with no clusters, would train silently."""
        languages = vocabulary_labels(self.vocab, LANGUAGE_LABELS)
        if languages and not any(is_same_language(self.language, each) for each in languages):
            raise ConfigurationError(
                f"the model's language is {self.language!r}, and the reader's {languages[0]!r}"
            )
        if found := vocabulary_labels(self.vocab, LAYER_LABELS):
            heads = (self.layers[layer] for layer in self._layers_to_learn())
            targets = (head.target_layers[0] for head in heads if head.target_layers)
            for layer in (*targets, *self._given):
                if layer not in found:
                    raise ModelError(
                        f"the model needs {layer}, and the training data has none",
                        remedy="Train on a corpus that has them, and list them under the "
                        "reader's `layers`.",
                    )

    def _loss(
        self, vectors: Sequence[Tensor], examples: Sequence[Example], tasks: Sequence[str] | None
    ) -> Tensor:
        # The trainer needs a loss even from a document that teaches nothing.
        total = 0 * vectors[0].sum() + torch.zeros((), requires_grad=self.training)
        for number, example in enumerate(examples):
            for name in [tasks[number]] if tasks else self.heads:
                if example.is_gold and len(example.words) and self._learns_from(name, example):
                    loss = self._head(name).loss(vectors[number], example)
                    if loss is not None:
                        total = total + example.weight * self.loss_weights.get(name, 1.0) * loss
        return total / len(examples)

    @torch.no_grad()
    def _decode(self, vectors: Tensor, example: Example) -> Document:
        given, words = example.given, example.words
        decoders = [
            head.decoder(vectors, words, given)
            for head in self.layers.values()
            if head.decoder_class and not given.has(*head.decoder_class.provides)
        ]
        chunks = [vectors.cpu().numpy()] if len(words) else []
        predicted = analyse(given, words, chunks, decoders)
        if example.is_gold and not example.is_filler:
            for layer, head in self.layers.items():
                if layer not in self._given:
                    head.score(example, predicted)
        return predicted
