"""The Predictor of every model that reads whole documents."""

from allennlp.common import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor

from discourse_plugins.dataset_readers.example import document_instance
from discourse_plugins.decoding.analysis import without_empty_layers
from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.formats.json_lines import read_json
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.models.joint import JointModel
from discourse_plugins.structures.document import Document


@Predictor.register("discourse")
class DiscoursePredictor(Predictor):
    """`{"text": ...}`, `{"edus": [...]}` or a whole document in; a document out.

    A layer that is given is kept. Under `--use-dataset-reader` the input is a gold corpus, and
    the model sees only the layers that it sees in `evaluate`.
    """

    def __init__(self, model: Model, dataset_reader: DatasetReader, frozen: bool = True) -> None:
        super().__init__(model, dataset_reader, frozen)
        self._lines_read = 0

    def analyse(self, document: Document) -> Document:
        """The `document` with its blocks and the model's layers. The model reads its prose."""
        prose = Prose(without_empty_layers(document))
        return prose.restore(self._run(self._dataset_reader.text_to_instance(prose.document)))

    def load_line(self, line: str) -> JsonDict:
        self._lines_read += 1

        def refuse(error: DiscourseError) -> None:
            # AllenNLP tells a Predictor neither the file's name nor of its blank lines.
            error.file, error.line = f"input document {self._lines_read}", None
            raise error

        documents = list(read_json([line], str(self._lines_read), "utf-8", refuse))
        if len(documents) != 1:
            refuse(FormatError(f"a line must hold one document, not {len(documents)}"))
        return to_json(documents[0])

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return to_json(self.analyse(from_json(inputs)))

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return [self.predict_json(each) for each in inputs]

    def predict_instance(self, instance: Instance) -> JsonDict:
        return to_json(self._run(instance))

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        # A document's windows are a batch already, and padding would change its last digits.
        return [self.predict_instance(instance) for instance in instances]

    def _json_to_instance(self, json_dict: JsonDict) -> Instance:
        return self._dataset_reader.text_to_instance(from_json(json_dict))

    def _run(self, instance: Instance) -> Document:
        if isinstance(self._model, JointModel):
            # Windows may end at EDUs, so a segmenter's must be known before the text is indexed.
            given = self._model.given(instance["examples"].metadata)
            instance = document_instance(given, is_gold=False)
        self._dataset_reader.apply_token_indexers(instance)
        return self._model.forward_on_instance(instance)["document"]
