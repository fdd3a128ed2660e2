import json
import shutil
import sys
from collections import Counter

import pytest
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.models.attached import Attached
from discourse_plugins.models.rst_parser import TransitionRstParser
from discourse_plugins.models.single_layer import CoreferenceResolver
from discourse_plugins.modules.heads.rst import RstHead
from tests.training_tools import (
    predictor,
    sample,
    train,
    train_attached_here,
    trained,
    with_resolver,
)


@pytest.fixture
def resolved(monkeypatch):
    """Counts how often a resolver is asked for each document's clusters."""
    counts, forward = Counter(), CoreferenceResolver.forward

    def counting(self, text, examples):
        counts.update(example.document.id for example in examples if not example.is_gold)
        return forward(self, text, examples)

    monkeypatch.setattr(CoreferenceResolver, "forward", counting)
    return counts


@pytest.fixture
def given_clusters(monkeypatch):
    """The clusters that the parser is given with each document."""
    clusters, loss = {}, RstHead.loss

    def recording(self, vectors, example):
        clusters[example.document.id] = example.given.clusters
        return loss(self, vectors, example)

    monkeypatch.setattr(RstHead, "loss", recording)
    return clusters


def clusters_by(resolver, documents):
    return {document.id: resolver.analyse(document.only()).clusters for document in documents}


@pytest.mark.parametrize("name", ["rst_coreffeats", "rst_multitask"])
def test_clusters_are_predicted_once_and_not_every_epoch(
    name, tiny_encoder, tmp_path, resolved, given_clusters
):
    config = with_resolver(name, tiny_encoder, {"trainer.num_epochs": 2})
    train(config, tmp_path)
    documents = sample("train") + sample("dev")
    assert resolved == {document.id: 1 for document in documents}
    assert given_clusters == clusters_by(predictor("coref", tiny_encoder), documents)
    assert given_clusters != {document.id: document.clusters for document in documents}


def test_the_upper_bound_is_given_the_corpus_s_own_clusters(tiny_encoder, tmp_path, given_clusters):
    train(with_resolver("rst_coreffeats_gold", tiny_encoder), tmp_path)
    documents = sample("train") + sample("dev")
    assert given_clusters == {document.id: document.clusters for document in documents}


def test_a_training_document_s_clusters_come_from_a_resolver_that_never_saw_it(
    tiny_encoder, tmp_path, monkeypatch, given_clusters
):
    config = with_resolver("rst_coreffeats", tiny_encoder, {"model.clusters.cross_fit": True})
    trained_first = train_attached_here(monkeypatch)
    train(config, tmp_path)
    train(config, tmp_path, recover=True)
    assert len(trained_first) == 2

    whole = predictor("coref", tiny_encoder)
    expected = clusters_by(whole, sample("dev"))
    for path in tmp_path.glob("resolver-half*/model.tar.gz"):
        half = load_archive(path)
        seen = {each.id for each in half.dataset_reader.documents(half.config["train_data_path"])}
        unseen = [document for document in sample("train") if document.id not in seen]
        assert len(seen) == len(unseen) == 6
        held_out = clusters_by(Predictor.from_archive(half), unseen)
        assert any(held_out.values()) and held_out != clusters_by(whole, unseen)
        expected |= held_out
    assert given_clusters == expected


@pytest.mark.parametrize(
    "role, archive, error, message",
    [
        ("clusters", "absent.tar.gz", InputError, "absent.tar.gz: the resolver's archive does not"),
        ("segmenter", "absent.tar.gz", InputError, "the segmenter's archive does not exist"),
        ("clusters", "notes.txt", ModelError, "notes.txt: this is not a model archive"),
        ("clusters", "segmenter", ConfigurationError, "a model that predicts no clusters"),
        ("segmenter", "coref", ConfigurationError, "a model that predicts no EDUs"),
    ],
)
def test_a_missing_or_wrong_archive_is_named_and_can_be_mended(
    role, archive, error, message, tiny_encoder, tmp_path
):
    (tmp_path / "notes.txt").write_text("notes")
    path = tmp_path / (archive if "." in archive else "other.tar.gz")
    if "." not in archive:
        shutil.copy(trained(archive, tiny_encoder), path)
    attached = {"archive": str(path)}
    overrides = {f"model.{role}": {"resolver": attached} if role == "clusters" else attached}
    config = with_resolver("rst_nocoref", tiny_encoder, overrides)
    with pytest.raises(error, match=message):
        train(config, tmp_path / "run")
    assert not (tmp_path / "run" / "model.tar.gz").exists()
    if archive == "notes.txt":
        shutil.copy(trained("coref", tiny_encoder), path)
        assert train(config, tmp_path / "run", recover=True).exists()


def test_runs_that_share_a_cache_train_a_config_once(tiny_encoder, tmp_path, monkeypatch):
    trained_first = train_attached_here(monkeypatch)
    monkeypatch.setenv("DISCOURSE_CACHE", str(tmp_path / "cache"))
    config = with_resolver("segmenter", tiny_encoder)
    for run in ("one", "two"):
        (tmp_path / run).mkdir()
        model = Attached(config=config, serialization_dir=tmp_path / run).load("segmenter").model
        assert "edus" in model.layers
    assert len(trained_first) == 1


def test_runs_that_share_a_cache_predict_the_held_out_halves_once(
    tiny_encoder, tmp_path, monkeypatch, resolved, given_clusters
):
    train_attached_here(monkeypatch)
    monkeypatch.setenv("DISCOURSE_CACHE", str(tmp_path / "cache"))
    config = with_resolver("rst_coreffeats", tiny_encoder, {"model.clusters.cross_fit": True})
    train(config, tmp_path / "one")
    first = dict(given_clusters)
    resolved.clear()
    train(config, tmp_path / "two")
    assert set(resolved) == {document.id for document in sample("dev")}
    assert given_clusters == first


def test_an_attached_training_that_failed_is_named_and_then_recovered(tmp_path, monkeypatch):
    python = tmp_path / "python"
    python.write_text(
        '#!/bin/sh\nmkdir -p "$6"; touch "$6/model_state_e1_b0.th"; echo "$7"; exit 1'
    )
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.delenv("DISCOURSE_CACHE", raising=False)
    attached = Attached(config={}, serialization_dir=tmp_path)
    for flag in ("--force", "--recover"):
        with pytest.raises(ModelError, match=rf"resolver-\w+.log: .* resolver failed: {flag}"):
            attached.load("resolver")


def test_attaching_a_segmenter_leaves_a_trained_run_s_folder_alone(tiny_encoder):
    folder = trained("rst_nocoref", tiny_encoder).parent
    files = sorted(folder.rglob("*"))
    segmenter = {"archive": str(trained("segmenter", tiny_encoder))}
    model = load_archive(folder, overrides=json.dumps({"model.segmenter": segmenter})).model
    assert isinstance(model, TransitionRstParser)
    assert model.prepare(sample("dev")[0].only()).edus
    assert sorted(folder.rglob("*")) == files
