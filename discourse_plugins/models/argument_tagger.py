"""The BIO CRF tagger of Zhao and Webber (2021). Their five taggers are five configs of it."""

from typing import Any, Optional

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask
from torch import Tensor, nn

from discourse_plugins.dataset_readers.itemised import ItemisedDocument
from discourse_plugins.decoding.bio import TAGS, tags_to_arguments
from discourse_plugins.models.itemised import ItemModel
from discourse_plugins.modules.crf import BioCrf
from discourse_plugins.modules.parse_tree_encoder import ParseTreeEncoder
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import Span


@Model.register("argument_tagger")
class ArgumentTagger(ItemModel):
    """Finds the two arguments of at most one relation in each sentence, and gives it no sense.

    An argument consists of all the spans that have its tags, so it may have gaps or be missing.
    The relation's confidence is the probability of the whole sequence of tags.

    # Parameters

    text_field_embedder : `TextFieldEmbedder`
    encoder : `Seq2SeqEncoder`, optional
        Reads the embedder's vectors. One that takes an `input_dim` is given it.
    tree_encoder : `ParseTreeEncoder`, optional
        Its state at each word's preterminal joins the word's vector before the CRF.
    dropout : `float`, optional (default = `0.0`)
    format_version : `int`, optional (default = `1`)
    """

    reported: tuple[str, ...] = ("arg1_f1", "arg2_f1")

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Optional[Lazy[Seq2SeqEncoder]] = None,
        tree_encoder: Optional[ParseTreeEncoder] = None,
        dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder = text_field_embedder
        dim = text_field_embedder.get_output_dim()
        self.encoder = encoder.construct(input_dim=dim) if encoder else None
        dim = self.encoder.get_output_dim() if self.encoder else dim
        self.tree_encoder = tree_encoder
        self.dropout = nn.Dropout(dropout)
        self.emissions = nn.Linear(
            dim + (tree_encoder.output_dim if tree_encoder else 0), len(TAGS)
        )
        self.crf = BioCrf()

    def run(  # type: ignore[override]
        self,
        text: TextFieldTensors,
        offsets: list[np.ndarray],
        tree: TextFieldTensors | None = None,
        preterminals: Tensor | None = None,
        tags: Tensor | None = None,
    ) -> tuple[Tensor | None, list[tuple[int, Relation]]]:
        mask = get_text_field_mask(text)
        # shape: (batch, words, dim)
        vectors = self.embedder(text)
        if self.encoder:
            vectors = self.encoder(self.dropout(vectors), mask)
        if self.tree_encoder:
            states, _ = self.tree_encoder(tree)
            assert preterminals is not None
            vectors = torch.cat([vectors, states.take_along_dim(preterminals[..., None], 1)], dim=2)
        # shape: (batch, words, tags)
        emissions = self.emissions(self.dropout(vectors)).float()
        loss = None if tags is None else self.crf(emissions, tags, mask).mean()
        if self.training:
            return loss, []
        decoded = zip(offsets, self.crf.decode(emissions, mask), strict=True)
        return loss, [(int(words[0, 0]), _relation(words, *best)) for words, best in decoded]

    def assemble(
        self, document: ItemisedDocument, predictions: list[tuple[int, Relation]]
    ) -> Document:
        if document.given.has("relations"):
            return document.given
        # The reader repeats a sentence that has several relations, so one prediction is kept for
        # each offset at which a sentence starts.
        tagged = (relation for _, relation in sorted(dict(predictions).items()))
        return document.given.replace(relations=[one for one in tagged if one.arg1 or one.arg2])


def _relation(words: np.ndarray, tags: list[int], probability: float) -> Relation:
    arg1, arg2 = (
        tuple(Span(words[start, 0], words[end - 1, 1]) for start, end in ranges)
        for ranges in tags_to_arguments(tags)
    )
    return Relation("Implicit", arg1, arg2, confidence=probability)
