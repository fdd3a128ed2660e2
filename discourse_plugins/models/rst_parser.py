"""The shift-reduce parser of Guz and Carenini (2020), in its three variants."""

import copy
from collections.abc import Callable
from functools import cache
from typing import Optional

from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from allennlp.predictors import Predictor

from discourse_plugins import load
from discourse_plugins.decoding.segments import check_borrowed_segmenter
from discourse_plugins.inputs.languages import ENGLISH
from discourse_plugins.models.attached import Attached
from discourse_plugins.models.joint import JointModel
from discourse_plugins.models.predicted_clusters import PredictedClusters
from discourse_plugins.modules.heads.head import DocumentHead
from discourse_plugins.modules.heads.rst import RstHead
from discourse_plugins.structures.document import Document


@Model.register("transition_rst_parser")
class TransitionRstParser(JointModel):
    """Builds an RST tree over EDUs. On a corpus, it is given the gold EDUs and sentences.

    NoCoref is this model on a plain embedder, and CorefFeats on a `coref_gate`. MultiTask has
    the `gated_rst` head and shares the resolver's encoder.

    # Parameters

    text_field_embedder : `TextFieldEmbedder`
    head : `DocumentHead`, optional (default = `rst`)
    clusters : `PredictedClusters`, optional
        The resolver that predicts clusters for documents that come without them.
    gold_clusters : `bool`, optional (default = `False`)
        Use the corpus's gold clusters, to measure the most that coreference could help.
    share_resolver : `bool`, optional (default = `False`)
        Start from the resolver's encoder, and go on training a copy of its head as the task
        `coreference`. The parser's input clusters still come from the original resolver.
    segmenter : `Attached`, optional
        The model that cuts raw text into EDUs. By default, an English parser uses the bundled
        one, and any other must be given EDUs.
    language : `str`, optional (default = `"en"`)
    format_version : `int`, optional (default = `1`)
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        head: Lazy[DocumentHead] = Lazy(RstHead),
        clusters: Optional[PredictedClusters] = None,
        gold_clusters: bool = False,
        share_resolver: bool = False,
        segmenter: Optional[Attached] = None,
        format_version: int = 1,
        language: str = ENGLISH,
    ) -> None:
        given = ["edus", "sentences", *(["clusters"] if gold_clusters else [])]
        super().__init__(
            vocab,
            text_field_embedder,
            {"rst": head},
            given=given,
            format_version=format_version,
            language=language,
        )
        if self.needs_clusters and not (clusters or gold_clusters):
            raise ConfigurationError("a gate needs clusters: set `clusters` or `gold_clusters`")
        self._clusters = clusters
        if share_resolver:
            self._share_resolver()
        self._segment = _segmenter(segmenter, language)

    def prepare(self, document: Document) -> Document:
        if not document.has("edus"):
            segmented = self._segment(document)
            document = document.replace(edus=segmented.edus, sentences=segmented.sentences)
        if self._clusters and not document.has("clusters"):
            document = self._clusters.add_to(document, next(self.parameters()).device)
        return super().prepare(document)

    def _share_resolver(self) -> None:
        if self._clusters is None:
            raise ConfigurationError("share_resolver needs a resolver under `clusters`")
        resolver = self._clusters.model
        try:
            self.embedder.load_state_dict(resolver.embedder.state_dict())
        except RuntimeError:
            raise ConfigurationError(
                "share_resolver needs the parser's embedder to be configured as the resolver's"
            ) from None
        self.heads["coreference"] = copy.deepcopy(resolver.layers["clusters"])


def _segmenter(attached: Attached | None, language: str) -> Callable[[Document], Document]:
    if attached is None:
        bundled = cache(load)

        def borrow(document: Document) -> Document:
            check_borrowed_segmenter(language, bundled().language)
            return bundled()(document, layers=["edus"])

        return borrow
    archive = attached.load("segmenter")
    if "edus" not in getattr(archive.model, "layers", ()):
        raise ConfigurationError("the segmenter is a model that predicts no EDUs")
    return Predictor.from_archive(archive).analyse
