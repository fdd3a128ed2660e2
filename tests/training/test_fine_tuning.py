"""Training that starts from an exported model or from an archive."""

import dataclasses
import json
import shutil

import numpy as np
import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

import discourse_plugins
from discourse_plugins.errors import ModelError
from discourse_plugins.formats.files import write_document
from discourse_plugins.modules.heads.segmentation import SegmentationHead
from discourse_plugins.training.export import export_archive
from discourse_plugins.training.fine_tuning.source import Source
from discourse_plugins.training.fine_tuning.weight_index import WEIGHT_INDEX
from tests.training_tools import ROOT, configured, decisions, sample, train, trained

LIB = ROOT / "training_configs" / "lib"
NO_UPDATES = "lr: 0, encoder_lr: 0"


@pytest.fixture(scope="module")
def archive(tiny_encoder):
    return trained("joint", tiny_encoder)


@pytest.fixture(scope="module")
def original(archive):
    return load_archive(archive)


@pytest.fixture(scope="module")
def exported(archive, tmp_path_factory):
    """In float32, so that what is read back can be compared exactly."""
    folder = tmp_path_factory.mktemp("exported") / "model"
    export_archive(archive, folder, int8=False)
    return folder


def tuning(folder, source, documents, fields="", function="joint"):
    """A user's config, which starts from `source` and has these documents in every split."""
    (folder / "data.jsonl").write_text("".join(map(write_document, documents)), "utf-8")
    setup = f"start_from: '{source}', data(split):: '{folder}/data.jsonl', {fields}"
    model, setups = (f"(import '{LIB}/{name}.libsonnet')" for name in (function, "setups"))
    (folder / "config.jsonnet").write_text(f"{model}({setups}.sample {{ {setup} }})")
    return configured(folder / "config", None)


def with_new_labels(document):
    """Every head that has labels gets one that the sample lacks."""
    first, *rest = document.rst
    return document.replace(
        rst=[dataclasses.replace(first, relation="aside"), *rest],
        relations=[dataclasses.replace(r, sense="Expansion.Aside") for r in document.relations],
    )


def test_before_any_update_the_model_is_its_source(original, exported, tmp_path):
    config = tuning(tmp_path, exported, sample("train")[:1], NO_UPDATES)
    tuned = load_archive(train(config, tmp_path / "run"))
    torch.testing.assert_close(
        tuned.model.state_dict(), original.model.state_dict(), rtol=0, atol=0
    )
    document = sample("dev")[0].only()
    found, expected = (Predictor.from_archive(each).analyse(document) for each in (tuned, original))
    assert decisions(found) == decisions(expected)


def test_int8_weights_are_read_from_the_runtime_s_own_files(archive, original, tmp_path):
    export_archive(archive, tmp_path / "model")
    weights = Source(str(tmp_path / "model"), None).weights()
    exact = original.model.heads.state_dict(prefix="heads.")
    for name, tensor in exact.items():
        assert (weights[name] - tensor).norm() <= 0.03 * tensor.norm(), name
    with np.load(tmp_path / "model" / WEIGHT_INDEX) as index:
        stored_again = sum(index[name].size for name in index if name.endswith(".rest"))
    assert stored_again < 0.1 * sum(tensor.numel() for tensor in weights.values())


def test_new_labels_get_new_rows_and_old_ones_keep_theirs(original, exported, tmp_path):
    documents = [with_new_labels(each) for each in sample("train")[:3]]
    config = tuning(tmp_path, exported, documents, NO_UPDATES)
    tuned, added = load_archive(train(config, tmp_path / "run")).model, set()

    def rows(head, module):
        labels = [(kind, one) for kind, each in head.label_rows()[module].items() for one in each]
        state = head.state_dict()
        weight = state.get(module, state.get(f"{module}.weight", torch.empty(0)))
        return dict(zip(labels, weight.tolist(), strict=True))

    for name, head in original.model.heads.items():
        for module in head.label_rows():
            old, new = rows(head, module), rows(tuned.heads[name], module)
            assert {label: new[label] for label in old} == old
            added |= {label for _, label in new.keys() - old.keys()}
    assert {"aside", "Expansion.Aside"} <= added


def test_trees_alone_keep_the_other_heads_and_the_archive_needs_no_source(
    original, exported, tmp_path, monkeypatch
):
    source = shutil.copytree(exported, tmp_path / "source")
    trees = [with_new_labels(each).only("edus", "rst") for each in sample("train")[:3]]
    config = tuning(tmp_path, source, trees, "checkpoint_steps: 1", "trees")
    losses = iter([SegmentationHead.loss] * 2)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(SegmentationHead, "loss", lambda *a: next(losses, lambda *_: 1 / 0)(*a))
        train(config, tmp_path / "run")
    shutil.rmtree(source)
    archive = shutil.copy(train(config, tmp_path / "run", recover=True), tmp_path / "model.tar.gz")
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert "validation_span" in metrics and "validation_conll" not in metrics
    shutil.rmtree(tmp_path / "run")

    tuned = load_archive(archive).model
    for name in ("coreference", "relations", "segmentation"):
        pairs = zip(*(m.heads[name].parameters() for m in (tuned, original.model)), strict=True)
        assert all(torch.equal(*pair) for pair in pairs) == (name != "segmentation")
    export_archive(archive, tmp_path / "tuned")
    analyzer = discourse_plugins.load(tmp_path / "tuned")
    assert analyzer(sample("dev")[0].text).has("rst", "relations", "clusters")
    assert "aside" in Source(str(tmp_path / "tuned"), None).heads["rst"]["settings"]["labels"]


@pytest.mark.parametrize(
    "heads, message",
    [({"rst": {"hidden_size": 7}}, "no longer fits"), ({"rts": {"dropout": 0}}, "names 'rts'")],
)
def test_a_change_that_the_weights_cannot_follow_is_refused(heads, message, exported, tmp_path):
    config = tuning(tmp_path, exported, sample("train")[:1])
    config["model"]["heads"] = heads
    with pytest.raises(ConfigurationError, match=message):
        train(config, tmp_path / "run")


def test_data_with_nothing_to_learn_is_refused(exported, tmp_path):
    with pytest.raises(ModelError, match="none of the model's layers"):
        train(tuning(tmp_path, exported, [sample("train")[0].only()]), tmp_path / "run")


def test_an_export_of_an_earlier_release_is_refused(tmp_path):
    config = tuning(tmp_path, ROOT / "fixtures/released/v1/exported", sample("train")[:1])
    with pytest.raises(ModelError, match=r"earlier release.*Export its archive again"):
        train(config, tmp_path / "run")


def test_an_archive_made_from_an_archive_needs_none_of_its_ancestors(tiny_encoder, tmp_path):
    archive = shutil.copy(ROOT / "fixtures/released/v1/model.tar.gz", tmp_path / "0.tar.gz")
    document = sample("dev")[0].only()
    for generation in (1, 2):
        run = tmp_path / "run"
        child = configured("joint", tiny_encoder, {"dataset_reader.max_instances": 1})
        child["model"] = {"type": "from_archive", "archive_file": str(archive)}
        parent, archive = archive, shutil.copy(train(child, run), tmp_path / f"{generation}.tar.gz")
        expected = Predictor.from_path(run).analyse(document)
        parent.unlink()
        shutil.rmtree(run)
        assert Predictor.from_path(archive).analyse(document) == expected
