"""What `allennlp evaluate --predictions-output-file` writes."""

import json
from typing import Any

from allennlp.evaluation.serializers.serializers import Serializer

from discourse_plugins.formats.json_format import to_json


@Serializer.register("documents")
class DocumentSerializer(Serializer):
    """One document a line, as `predict` writes them."""

    def __call__(self, batch: Any, output_dict: dict[str, Any], *args: Any, **kwargs: Any) -> str:
        return "\n".join(json.dumps(to_json(document)) for document in output_dict["document"])
