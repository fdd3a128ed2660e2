"""The clusters that a parser is given when it may not see gold ones."""

import copy
import json
from pathlib import Path
from typing import Any

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.predictors import Predictor

from discourse_plugins.formats.text import write_atomically
from discourse_plugins.models.attached import Attached, digest, read_archive
from discourse_plugins.modules.pretrained import is_trained
from discourse_plugins.structures.document import Document


class PredictedClusters(FromParams):
    """Adds a trained resolver's clusters to the documents that a parser reads.

    # Parameters

    resolver : `Attached`
        The resolver, as an `archive` or as a `config` to train first.
    cross_fit : `bool`, optional (default = `False`)
        A resolver is more accurate on its own training documents than on new ones, so a parser
        would learn to trust it too much. With this on, two more resolvers each learn from half
        of those documents and predict the clusters of the other half.
    """

    def __init__(self, resolver: Attached, cross_fit: bool = False) -> None:
        archive = resolver.load("resolver")
        self.model = archive.model
        if "clusters" not in getattr(self.model, "layers", ()):
            raise ConfigurationError("the resolver is a model that predicts no clusters")
        self._predictor = Predictor.from_archive(archive)
        self._held_out: dict[str, Any] = {}
        if cross_fit and resolver.run_folder:
            table = resolver.run_folder / "cross_fitted_clusters.json"
            if not table.exists() and not is_trained(str(resolver.run_folder)):
                clusters = _cross_fit(resolver, archive.config.as_dict(quiet=True))
                write_atomically(table, json.dumps(clusters))
            if table.exists():
                self._held_out = json.loads(table.read_text())

    def add_to(self, document: Document, device: torch.device) -> Document:
        clusters = self._held_out.get(digest(document.text))
        if clusters is None:
            self.model.to(device)
            clusters = self._predictor.analyse(document).clusters
        return document.replace(clusters=clusters)


def _cross_fit(resolver: Attached, config: dict[str, Any]) -> dict[str, Any]:
    """Each training text's clusters, from the resolver that did not learn from it."""
    clusters: dict[str, Any] = {}
    for half in (0, 1):
        halved = copy.deepcopy(config)
        halved.setdefault("validation_dataset_reader", config["dataset_reader"])
        halved["dataset_reader"]["half"] = half
        archive = resolver.train(halved, f"resolver-half{half}")
        # The predictions are saved beside the archive, so runs that share a resolver reuse them.
        table = archive.with_name("held_out_clusters.json")
        if not table.exists():
            write_atomically(table, json.dumps(_predict_half(archive, 1 - half, config)))
        clusters |= json.loads(table.read_text())
    return clusters


def _predict_half(archive_path: Path, half: int, config: dict[str, Any]) -> dict[str, Any]:
    archive = read_archive(archive_path)
    if torch.cuda.is_available() and config["trainer"].get("cuda_device") != -1:
        archive.model.cuda()
    predictor = Predictor.from_archive(archive)
    documents = archive.validation_dataset_reader.documents(config["train_data_path"])
    return {
        digest(document.text): predictor.analyse(document.only()).clusters
        for document in documents[half::2]
    }
