import copy
import json

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch
from allennlp.data.fields import MetadataField
from allennlp.models import Model
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor
from allennlp.training.optimizers import Optimizer

from discourse_plugins.dataset_readers.example import document_instance
from discourse_plugins.errors import ModelError
from discourse_plugins.formats.json_format import to_json, write_json
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import RstNode
from tests.training_tools import (
    DOCUMENT_MODELS,
    configured,
    predictor,
    sample,
    train,
    trained,
    with_resolver,
)


def tensors(model, reader, documents, task=None):
    batch = Batch([document_instance(document, is_gold=True) for document in documents])
    for instance in batch:
        reader.apply_token_indexers(instance)
        if task:
            instance.add_field("task", MetadataField(task))
    batch.index_instances(model.vocab)
    return batch.as_tensor_dict()


def without_confidences(document):
    result = to_json(document)
    for item in (*result.get("rst", ()), *result.get("relations", ())):
        del item["confidence"]
    result.pop("cluster_confidences", None)
    return result


def corpus(folder, documents):
    path = folder / "corpus.jsonl"
    path.write_text("".join(map(write_json, documents)))
    return str(path)


@pytest.mark.parametrize("name", DOCUMENT_MODELS)
def test_a_padded_batch_gives_what_each_document_gives_alone(name, tiny_encoder):
    loaded, documents = predictor(name, tiny_encoder), sample("train")[:3]
    model, reader = loaded._model, loaded._dataset_reader
    together = model(**tensors(model, reader, documents))
    metrics = model.get_metrics(reset=True)
    alone = [model(**tensors(model, reader, [document])) for document in documents]
    assert model.get_metrics(reset=True) == metrics
    assert any(metrics.values())
    torch.testing.assert_close(together["loss"], sum(each["loss"] for each in alone) / 3)
    assert list(map(without_confidences, together["document"])) == [
        without_confidences(each["document"][0]) for each in alone
    ]


@pytest.mark.parametrize("name", ["rst_coreffeats_gold", "rst_multitask"])
def test_with_no_clusters_a_gated_parser_is_nocoref(name, tiny_encoder):
    gated = load_archive(trained(name, tiny_encoder))
    settings = configured("rst_nocoref", tiny_encoder)["model"]
    embedder = gated.config.as_dict(quiet=True)["model"]["text_field_embedder"]["token_embedders"]
    settings["text_field_embedder"]["token_embedders"]["tokens"] = embedder["tokens"].get(
        "embedder", embedder["tokens"]
    )
    plain = Model.from_params(Params(settings), vocab=gated.model.vocab)
    weights = {
        key.replace("tokens.embedder.", "tokens."): value
        for key, value in gated.model.state_dict().items()
    }
    assert not plain.load_state_dict(weights, strict=False).missing_keys
    document = sample("dev")[0].only("edus", "sentences").replace(clusters=[])
    one, other = (
        Predictor.by_name("discourse")(model, gated.validation_dataset_reader).analyse(document)
        for model in (gated.model, plain)
    )
    assert without_confidences(one) == without_confidences(other)
    assert [node.confidence for node in one.rst] == pytest.approx(
        [node.confidence for node in other.rst], rel=1e-4
    )


@pytest.mark.parametrize(
    "name, gate",
    [("rst_coreffeats", "token_embedder_tokens.gate."), ("rst_multitask", "node_gate.gate.")],
)
def test_the_parser_s_loss_reaches_its_gate(name, gate, tiny_encoder):
    loaded = predictor(name, tiny_encoder)
    inputs = tensors(loaded._model, loaded._dataset_reader, sample("train")[:1], "rst")
    loss = loaded._model(**inputs)["loss"]
    loaded._model.get_metrics(reset=True)
    weights = [value for key, value in loaded._model.named_parameters() if gate in key]
    assert all(gradient.any() for gradient in torch.autograd.grad(loss, weights))


@pytest.fixture
def multitask(tiny_encoder):
    """An untrained MultiTask parser, and a reader for it."""
    loaded = predictor("rst_multitask", tiny_encoder)
    settings = Params(with_resolver("rst_multitask", tiny_encoder)["model"])
    return Model.from_params(settings, vocab=loaded._model.vocab), loaded._dataset_reader


def test_multitask_starts_from_the_trained_resolver(multitask, tiny_encoder):
    own, resolver = multitask[0].state_dict(), predictor("coref", tiny_encoder)._model.state_dict()
    torch.testing.assert_close({key: own[key] for key in resolver}, dict(resolver), rtol=0, atol=0)


def test_a_task_that_sits_out_an_update_is_not_moved(multitask, tiny_encoder):
    model, reader = multitask
    settings = configured("rst_multitask", tiny_encoder)["trainer"]["optimizer"]
    optimizer = Optimizer.from_params(
        Params(settings), model_parameters=list(model.named_parameters())
    )
    parts = {"encoder": model.embedder, **model.heads, "resolver": model._clusters.model}
    for task in ("rst", "coreference", "rst"):  # after its first update, a head has momentum
        before = {name: copy.deepcopy(part.state_dict()) for name, part in parts.items()}
        optimizer.zero_grad()
        model(**tensors(model, reader, sample("train")[:1], task))["loss"].backward()
        optimizer.step()
        moved = {
            name
            for name, part in parts.items()
            if any((value != before[name][key]).any() for key, value in part.state_dict().items())
        }
        assert moved == {"encoder", task}


def test_the_coreference_task_needs_no_edus_and_no_resolver(multitask, monkeypatch):
    model, reader = multitask
    monkeypatch.setattr(model, "prepare", lambda document: pytest.fail("it was prepared"))
    inputs = tensors(model, reader, [sample("train")[0].only("clusters")], "coreference")
    assert model(**inputs)["loss"] > 0


def test_a_task_that_is_no_head_is_named(multitask):
    model, reader = multitask
    with pytest.raises(ConfigurationError, match="the task 'coref' is none of the heads"):
        model(**tensors(model, reader, sample("dev"), "coref"))


@pytest.mark.parametrize("name", ["rst_multitask", "joint"])
def test_forests_and_documents_that_teach_nothing_can_be_trained_on(name, tiny_encoder, tmp_path):
    first = sample("train")[0]
    odd = [
        first,
        first.replace(rst=first.rst[1:]),
        first.only("edus", "sentences").replace(rst=[]),
        Document("Hello", edus=[(0, 5)], rst=[], clusters=[]),
        Document("", edus=[], rst=[]),
    ]
    path = corpus(tmp_path, odd)
    paths = {"rst": path, "coreference": path} if name == "rst_multitask" else path
    overrides = {"train_data_path": paths, "validation_data_path": path}
    train(with_resolver(name, tiny_encoder, overrides), tmp_path / "run")
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert metrics["training_loss"] > 0 and metrics["validation_span"] > 0


def test_a_parser_learns_a_tree_by_heart(tiny_encoder, tmp_path):
    path = corpus(tmp_path, sample("train")[:1])
    overrides = {
        "train_data_path": path,
        "validation_data_path": None,
        "data_loader.batches_per_epoch": 60,
        "trainer.optimizer": {"type": "fused_adamw", "lr": 0.01},
    }
    archive = train(configured("rst_nocoref", tiny_encoder, overrides), tmp_path / "run")
    gold = sample("train")[0].only("edus", "sentences", "rst")
    parsed = Predictor.from_archive(load_archive(archive)).analyse(gold.replace(rst=None))
    assert without_confidences(parsed.replace(blocks=None)) == to_json(gold)


def test_a_chain_of_5000_edus_is_learnt_from_and_scored(tiny_encoder):
    loaded = predictor("rst_nocoref", tiny_encoder)
    nodes = [RstNode((i, 5000), i + 1, "NS", "elaboration") for i in range(4999)]
    chain = Document.from_edus([["a"] * 5000]).replace(rst=nodes, sentences=[(0, 9999)])
    output = loaded._model(**tensors(loaded._model, loaded._dataset_reader, [chain]))
    assert output["loss"] > 0 and len(output["document"][0].rst) == 4999
    assert loaded._model.get_metrics(reset=True)["span"] > 0


@pytest.mark.parametrize(
    "name, kept, message",
    [
        ("rst_nocoref", ["edus"], "the training data has no RST tree"),
        ("rst_coreffeats_gold", ["edus", "rst"], "needs clusters, and the training data has none"),
        ("coref", ["edus", "rst"], "needs clusters, and the training data has none"),
        ("segmenter", ["clusters"], "needs edus, and the training data has none"),
    ],
)
def test_data_without_the_layer_to_learn_is_refused(name, kept, message, tiny_encoder, tmp_path):
    path = corpus(tmp_path, [document.only(*kept) for document in sample("dev")])
    with pytest.raises(ModelError, match=message):
        train(configured(name, tiny_encoder, {"train_data_path": path}), tmp_path / "run")


@pytest.mark.parametrize(
    "name, changes, message",
    [
        ("rst_coreffeats_gold", {"gold_clusters": False}, "a gate needs clusters"),
        ("rst_nocoref", {"share_resolver": True}, "needs a resolver under `clusters`"),
        ("rst_coreffeats", {"share_resolver": True}, "configured as the resolver's"),
        ("joint", {"loss_weights": {"tree": 1}}, "'tree', which is no head"),
    ],
)
def test_settings_that_contradict_each_other_are_refused(name, changes, message, tiny_encoder):
    settings = Params(with_resolver(name, tiny_encoder)["model"] | changes)
    with pytest.raises(ConfigurationError, match=message):
        Model.from_params(settings, vocab=predictor("joint", tiny_encoder)._model.vocab)
