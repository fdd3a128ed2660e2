"""Models that predict one layer from raw text."""

from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder

from discourse_plugins.inputs.languages import ENGLISH
from discourse_plugins.models.joint import JointModel
from discourse_plugins.modules.heads.coreference import CoreferenceHead
from discourse_plugins.modules.heads.head import DocumentHead
from discourse_plugins.modules.heads.segmentation import SegmentationHead


@Model.register("coreference_resolver")
class CoreferenceResolver(JointModel):
    """Coarse-to-fine span ranking. `head` takes the settings of the `coreference` head."""

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        head: Lazy[DocumentHead] = Lazy(CoreferenceHead),
        format_version: int = 1,
        language: str = ENGLISH,
    ) -> None:
        heads = {"coreference": head}
        super().__init__(
            vocab, text_field_embedder, heads, format_version=format_version, language=language
        )


@Model.register("edu_segmenter")
class EduSegmenter(JointModel):
    """Cuts sentences and EDUs. `head` takes the settings of the `segmentation` head."""

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        head: Lazy[DocumentHead] = Lazy(SegmentationHead),
        format_version: int = 1,
        language: str = ENGLISH,
    ) -> None:
        heads = {"segmentation": head}
        super().__init__(
            vocab, text_field_embedder, heads, format_version=format_version, language=language
        )
