"""The Predictor that writes a sense classifier's labels as a .rels file."""

from allennlp.common import JsonDict
from allennlp.data import DatasetReader
from allennlp.models import Model
from allennlp.predictors import Predictor

from discourse_plugins.formats.files import DocumentStream, write_document
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.predictors.discourse import DiscoursePredictor


@Predictor.register("rels")
class RelsPredictor(DiscoursePredictor):
    """As the predictor `discourse`, but `allennlp predict` writes DISRPT's rows and not JSON."""

    def __init__(self, model: Model, dataset_reader: DatasetReader, frozen: bool = True) -> None:
        super().__init__(model, dataset_reader, frozen)
        self._stream = DocumentStream("rels")

    def dump_line(self, outputs: JsonDict) -> str:
        return self._stream.continued(write_document(from_json(outputs), "rels"))
