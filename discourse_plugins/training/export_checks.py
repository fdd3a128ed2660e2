"""Comparing what is exported with torch's own results."""

import math
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import torch
from allennlp.data import Batch
from allennlp.models.archival import Archive
from torch import Tensor, nn

from discourse_plugins.errors import ModelError
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.encoder import Encoder
from discourse_plugins.runtime.model_folder import ModelFolder, load_network
from discourse_plugins.structures.document import Document

# The largest error allowed, relative to the vectors' length. Unrelated vectors differ by about 1.4.
_FLOAT32_LIMIT, _INT8_LIMIT = 1e-3, 0.5
SAMPLE_TEXT = (
    "The ferry didn't sail on Monday, because a storm had closed the harbour. Its captain, Ana "
    "Müller, told 120 waiting passengers that she would try again at dawn.\n\nAlthough some of "
    "them complained, most found rooms in the village. They ate well, slept badly and left early."
)


def check_graph(
    path: Path, module: nn.Module, trials: Sequence[Sequence[Tensor]], int8: bool
) -> None:
    """Refuse the graph in this file unless it gives the module's results on each trial's inputs."""
    try:
        network = load_network(path, torch.get_num_threads())
        results = [network(*(each.detach().numpy() for each in inputs)) for inputs in trials]
    except Exception as error:  # ONNX Runtime's errors have no narrower class in common
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(
            f"the exported {path.name} does not run: {cause}", remedy=_remedy(int8)
        ) from error
    for inputs, found in zip(trials, results, strict=True):
        with torch.no_grad():
            outputs = module(*inputs)
        expected = [each.numpy() for each in (outputs if isinstance(outputs, tuple) else [outputs])]
        _check(f"the results of {path.name}", _difference(found, expected), int8)


@torch.no_grad()
def check_word_vectors(archive: Archive, folder: Path, int8: bool) -> float:
    """Tokenise and encode some texts with both the archive and the exported model.

    It refuses the folder if their word vectors are far apart, and otherwise gives the difference
    as a share of the vectors' length.
    """
    model, reader = archive.model, archive.validation_dataset_reader
    exported = ModelFolder(folder)
    encoder, found, expected = Encoder(exported), [], []
    for word_count in (5, 50, exported.manifest["encoder"]["window"]):
        text = " ".join(islice(cycle(SAMPLE_TEXT.split(" ")), word_count))
        document = Document(text, edus=[(0, len(text))])
        instance = reader.text_to_instance(document)
        reader.apply_token_indexers(instance)
        batch = Batch([instance])
        batch.index_instances(model.vocab)
        expected.append(model.embedder(batch.as_tensor_dict()["text"])[0].numpy())
        found.append(np.concatenate(list(encoder(Words(text), document))))
    difference = _difference(found, expected)
    _check("the word vectors", difference, int8)
    return difference


def _difference(found: Sequence[np.ndarray], expected: Sequence[np.ndarray]) -> float:
    """The norm of the error divided by the norm of the expected values, over all the arrays.

    Integer arrays are left out. They hold indices, which may differ where two scores are tied.
    """
    if [each.shape for each in found] != [each.shape for each in expected]:
        return math.inf
    error = length = 0.0
    for ours, theirs in zip(found, expected, strict=True):
        if theirs.dtype.kind == "f":
            differs = ours != theirs  # a masked score is infinite in both
            error += np.square(ours[differs] - theirs[differs], dtype=np.float64).sum()
            length += np.square(theirs[np.isfinite(theirs)], dtype=np.float64).sum()
    return math.sqrt(error / max(length, 1e-12))


def _check(subject: str, difference: float, int8: bool) -> None:
    limit = _INT8_LIMIT if int8 else _FLOAT32_LIMIT
    if not difference <= limit:  # NaN is refused too
        raise ModelError(
            f"the export is broken: {subject} differ from torch's by {difference:.1%}, "
            f"and the limit is {limit:.1%}",
            remedy=_remedy(int8),
        )


def _remedy(int8: bool) -> str:
    return "Export it with --float32." if int8 else "Run the archive with `allennlp predict`."
