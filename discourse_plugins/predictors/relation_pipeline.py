"""The Predictor of the tagger and the sense classifier together."""

from collections.abc import Sequence

from allennlp.common import JsonDict
from allennlp.predictors import Predictor

from discourse_plugins.predictors.discourse import DiscoursePredictor


@Predictor.register("relation_pipeline")
class RelationPipelinePredictor(DiscoursePredictor):
    """`{"sentences": [...]}` or `{"text": ...}` in; a document out, whose relations have their
    arguments as character offsets, a sense and a confidence."""

    def predict(self, sentences: Sequence[str], parses: Sequence[str] | None = None) -> JsonDict:
        """Offsets count in the sentences joined by one space. `parses` are for tree models."""
        listed = [sentences] if isinstance(sentences, str) else list(sentences)
        return self.predict_json({"sentences": listed, "parses": parses})
