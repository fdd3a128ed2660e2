"""An archive and its export build the same inputs from blocks and speakers."""

import pytest
import torch
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

import discourse_plugins
from discourse_plugins.decoding.clusters import WordTraits
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.inputs.block_roles import IN_HEADING, IN_QUOTATION
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.model_folder import ModelFolder
from discourse_plugins.structures.document import Document
from discourse_plugins.training import export
from tests.training_tools import CORPORA, configured, decisions, train

TEXT = (
    "# The key\n\nAna: I lost it.\n\nBo: I found it.\n\n- It was old.\n- It was small.\n\n> Good."
)


@pytest.fixture(scope="module")
def archive(tiny_encoder, tmp_path_factory):
    always = {"data_loader.augmentation": {}, "train_data_path": "fixtures/gum/all"}
    config = configured("gum/joint", tiny_encoder, always, CORPORA)
    return load_archive(train(config, tmp_path_factory.mktemp("run")))


def test_training_moves_only_the_roles_that_it_shows(archive):
    rows = next(archive.model.embedder.children()).shape_embedding.roles.weight
    assert rows[IN_HEADING].any()
    assert not rows[IN_QUOTATION].any()


def test_the_export_reads_roles_and_speakers_as_the_archive_does(archive, tmp_path, monkeypatch):
    head, predictor = archive.model.layers["clusters"], Predictor.from_archive(archive)
    document = Document(TEXT, markup="markdown")
    before = predictor.analyse(document)
    torch.manual_seed(0)
    torch.nn.init.normal_(next(archive.model.embedder.children()).shape_embedding.roles.weight[1:])
    torch.nn.init.normal_(head.antecedents.speakers)
    monkeypatch.setattr(export, "read_archive", lambda path: archive)
    export.export_archive(tmp_path, tmp_path / "model", int8=False)

    ours, theirs = discourse_plugins.load(tmp_path / "model")(document), predictor.analyse(document)
    assert decisions(ours) == decisions(theirs)
    confidences = [[node.confidence for node in each.rst] for each in (ours, theirs, before)]
    assert confidences[0] == pytest.approx(confidences[1], abs=1e-4)
    assert confidences[1] != pytest.approx(confidences[2], abs=1e-4)

    prose = Prose(document).document
    words = Words(prose.text)
    vectors, spans = torch.randn(len(words), 16).numpy(), torch.tensor([[2, 3], [9, 10]]).numpy()

    def link_score(networks, blocks):
        traits = WordTraits(words, blocks, quotations=True)
        inputs = traits.fingerprints(0, len(words)), traits.places(0, len(words))
        mentions = networks["mentions"](vectors, *inputs, spans)
        return networks["antecedents"](*mentions, vectors[:2, 0], spans[:1, 0] - 1)[1].max()

    exported = ModelFolder(tmp_path / "model").layer("clusters").networks
    expected = link_score(head.trained_layer().networks, prose.blocks)
    assert link_score(exported, prose.blocks) == pytest.approx(expected, abs=1e-3)
    assert link_score(exported, ()) != pytest.approx(expected, abs=1e-3)
