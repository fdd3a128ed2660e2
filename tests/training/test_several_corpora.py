"""One run on several corpora, each of which teaches only what it annotates."""

import copy
import dataclasses
import gc
import json
import random
from collections import Counter

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import DataLoader, Vocabulary
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.dataset_readers.example import ANNOTATED_SENTENCES, LAYER_LABELS
from discourse_plugins.dataset_readers.mixture import documents_an_epoch
from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats.files import write_document
from discourse_plugins.modules.heads.coreference import CoreferenceHead
from discourse_plugins.modules.heads.segmentation import SegmentationHead
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.structures.document import Document
from tests.training_tools import configured, sample, train


def write(path, documents):
    path.write_text("".join(map(write_document, documents)), "utf-8")
    return str(path)


def numbered(folder, name, count):
    return write(
        folder / f"{name}.jsonl", (Document("A word.", f"{name}{n}") for n in range(count))
    )


def loader(encoder, path, seed=0, **corpora):
    random.seed(seed)
    reader = CorpusReader({"tokens": WordpieceIndexer(encoder)})
    params = Params({"type": "corpus_mixture", "corpora": copy.deepcopy(corpora)})
    made = DataLoader.from_params(params, reader=reader, data_path=path)
    made.index_with(Vocabulary())
    return made


def epoch(loader):
    return [batch["examples"][0].document.id for batch in loader]


def test_each_corpus_has_its_share_and_goes_on_where_it_left_off(tiny_encoder, tmp_path):
    main, other = numbered(tmp_path, "a", 6), {"path": numbered(tmp_path, "b", 8), "share": 0.25}
    mixed = loader(tiny_encoder, main, other=other)
    epochs = [epoch(mixed) for _ in range(4)]
    assert [Counter(id[0] for id in ids) for ids in epochs] == [{"a": 6, "b": 2}] * 4
    assert len(mixed) == 8
    assert len({id for ids in epochs for id in ids}) == 14
    assert epoch(loader(tiny_encoder, main, other=other)) == epochs[0]
    assert epoch(loader(tiny_encoder, main, seed=1, other=other)) != epochs[0]


def test_short_documents_come_several_to_an_update(tiny_encoder, tmp_path):
    short = {"path": numbered(tmp_path, "b", 8), "share": 0.25, "batch_size": 3}
    mixed = loader(tiny_encoder, numbered(tmp_path, "a", 6), short=short)
    updates = ["".join(each.document.id[0] for each in batch["examples"]) for batch in mixed]
    assert Counter(updates) == {"a": 6, "bbb": 2}
    assert len(mixed) == 8


@pytest.mark.parametrize("shares", [{"a": 1.0}, {"a": 0.5, "b": 0.2}])
def test_shares_that_cannot_be_met_are_refused(shares):
    with pytest.raises(ConfigurationError, match="sum to"):
        documents_an_epoch({"a": 3, "b": 3}, shares)


def test_json_lines_are_not_held_in_memory(tiny_encoder, tmp_path):
    (tmp_path / "README.md").write_text("# Labelled texts")
    (tmp_path / "news").mkdir()
    numbered(tmp_path / "news", "streamed", 60)
    batches = iter(loader(tiny_encoder, str(tmp_path)))
    for _ in range(50):
        next(batches)
    gc.collect()
    held = [each for each in gc.get_objects() if type(each) is Document and "streamed" in each.id]
    assert 1 <= len(held) <= 2


def test_a_streamed_file_may_have_a_bom_and_blank_lines_and_a_bad_one_is_named(
    tiny_encoder, tmp_path
):
    file = tmp_path / "a.jsonl"
    file.write_bytes(
        b'\xef\xbb\xbf{"text": "One.", "id": "x"}\r\n\r\n{"text": "Two.", "id": "y"}\r\n'
    )
    assert sorted(epoch(loader(tiny_encoder, str(file)))) == ["x", "y"]
    file.write_bytes(file.read_bytes() + b'{"text": 3}')
    with pytest.raises(DiscourseError, match=r"a\.jsonl:4: text must be"):
        epoch(loader(tiny_encoder, str(file)))


@pytest.fixture(scope="module")
def two_label_sets(tiny_encoder, tmp_path_factory):
    renamed = [
        one.only("edus").replace(
            rst=[dataclasses.replace(n, relation=n.nuclearity) for n in one.rst]
        )
        for one in sample("train")
    ]
    path = write(tmp_path_factory.mktemp("other") / "train.jsonl", renamed)
    config = configured("trees", tiny_encoder)
    config["data_loader"] = {"type": "corpus_mixture", "corpora": {"other": {"path": path}}}
    config["model"]["heads"]["other_rst"] = {"type": "rst", "hidden_size": 8}
    config["model"]["head_corpora"] = {"rst": ["main"], "other_rst": ["other"]}
    return config


def test_two_heads_on_a_layer_need_an_output(two_label_sets, tmp_path):
    with pytest.raises(ConfigurationError, match="rst and other_rst each predict rst"):
        train(two_label_sets, tmp_path)


def test_a_corpus_that_teaches_nothing_is_refused(tiny_encoder, tmp_path):
    corpora = {"unlabelled": {"path": numbered(tmp_path, "texts", 2)}}
    config = configured("joint", tiny_encoder)
    config["data_loader"] = {"type": "corpus_mixture", "corpora": corpora}
    with pytest.raises(DiscourseError, match="no head would learn from the corpus 'unlabelled'"):
        train(config, tmp_path / "run")


def test_each_head_has_its_own_corpus_s_labels(two_label_sets, tmp_path):
    config = two_label_sets | {"model": two_label_sets["model"] | {"outputs": {"rst": "rst"}}}
    archive, document = train(config, tmp_path), sample("dev")[0].only("edus")
    own = {node.relation for one in sample("train") for node in one.rst}
    for head, labels in [("rst", own), ("other_rst", {"NN", "NS", "SN"})]:
        loaded = load_archive(archive, overrides={"model.outputs": {"rst": head}})
        assert set(loaded.model.heads[head].settings()["labels"]) == labels
        assert {n.relation for n in Predictor.from_archive(loaded).analyse(document).rst} <= labels


def test_a_run_is_recovered_inside_an_epoch(tiny_encoder, tmp_path, monkeypatch):
    config = configured("segmenter", tiny_encoder, {"validation_data_path": None})
    config["data_loader"] = {"type": "corpus_mixture"}
    config["trainer"]["checkpointer"]["save_every_num_batches"] = 2
    seen, loss = [], SegmentationHead.loss

    def stopping_once(head, vectors, example):
        seen.append(example.document.id)
        if len(seen) == 5:
            raise MemoryError
        return loss(head, vectors, example)

    monkeypatch.setattr(SegmentationHead, "loss", stopping_once)
    with pytest.raises(MemoryError):
        train(config, tmp_path)
    train(config, tmp_path, recover=True)
    assert seen[4] == seen[5]
    assert sorted(seen[:4] + seen[5:]) == sorted(one.id for one in sample("train"))


def test_a_corpus_s_weight_scales_its_loss(tiny_encoder, tmp_path):
    def loss(weight):
        config = configured(
            "segmenter", tiny_encoder, {"trainer.optimizer": {"type": "sgd", "lr": 0}}
        )
        config["data_loader"] = {"type": "corpus_mixture", "corpora": {"main": {"weight": weight}}}
        config["dataset_reader"]["max_instances"] = 2
        run = train(config, tmp_path / str(weight)).parent
        return json.loads((run / "metrics.json").read_text())["training_loss"]

    assert loss(0.25) == pytest.approx(loss(1) / 4)


def gradient(head, part, document):
    """How the loss on this document pulls at each of the scores that a part of the head gives."""
    example, outputs = CorpusReader().gold_instance(document)["examples"].metadata, []
    hook = part.register_forward_hook(lambda module, inputs, output: outputs.append(output))
    torch.manual_seed(0)
    loss = head.eval().loss(torch.randn(len(example.words), 8), example)
    hook.remove()
    scores = outputs[0] if isinstance(outputs[0], torch.Tensor) else outputs[0][-1]
    return torch.autograd.grad(loss, scores)[0]


def test_a_boundary_that_the_corpus_does_not_annotate_is_not_taught():
    head = SegmentationHead(
        8, vocab=Vocabulary(tokens_to_add={LAYER_LABELS: [ANNOTATED_SENTENCES]})
    )
    text, units = "Go now. Stay here", [(0, 7), (8, 17)]

    def raised(**layers):
        return (gradient(head, head.boundaries, Document(text, **layers)) < 0).int().tolist()

    inside, sentence = [1, 0, 0], [0, 0, 1]
    assert raised(edus=units, sentences=units) == [inside, inside, sentence, inside]
    assert raised(sentences=units) == [[1, 1, 0], [1, 1, 0], sentence, [1, 1, 0]]
    assert raised(edus=units) == [inside, inside, [0, 1, 1], inside]


STORY = Document(
    "Ana met Ben and she smiled",
    clusters=[[(0, 3), (16, 19)]],
    mentions=[(0, 3), (8, 11), (16, 19)],
)


@pytest.mark.parametrize(
    "scope, links",
    # Each of the six words is a candidate mention.
    [(None, 15), ("marked_entities", 2 + 4), ("marked_mentions", 1 + 2)],
)
def test_a_link_that_the_corpus_does_not_annotate_is_not_taught(scope, links):
    head = CoreferenceHead(8, max_width=1, spans_per_word=1)
    pulls = gradient(head, head.antecedents, STORY.replace(cluster_scope=scope))
    assert int((pulls != 0).sum()) == links


def test_a_mention_that_the_corpus_does_not_annotate_is_not_scored():
    predicted = STORY.replace(clusters=[[(0, 3), (16, 19)], [(4, 7), (20, 26)]])
    scoped = STORY.replace(cluster_scope="marked_entities")
    assert score_documents([scoped], [predicted])["coreference"]["conll"] == 100
    assert score_documents([STORY], [predicted])["coreference"]["conll"] < 100
