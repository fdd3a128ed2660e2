import json

import pytest
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Vocabulary
from allennlp.data.dataset_readers.dataset_reader import WorkerInfo

from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats.files import write_document
from tests.training_tools import ROOT, SAMPLE, sample

FIXTURES = ROOT / "fixtures"
TRAIN = str(SAMPLE / "train.jsonl")


def reader(**settings):
    return DatasetReader.from_params(Params({"type": "discourse_corpus", **settings}))


def examples(reader, path):
    return [instance["examples"].metadata for instance in reader.read(str(path))]


def ids(documents):
    return [document.id for document in documents]


@pytest.mark.parametrize(
    "corpus, layers",
    [
        ("gum/train", ["sentences", "edus", "rst", "clusters", "relations"]),
        ("rst_dt/test", ["sentences", "edus", "rst"]),
        ("ontonotes/dev", ["sentences", "clusters"]),
        ("sample/dev.jsonl", ["sentences", "edus", "rst", "clusters", "relations"]),
    ],
)
def test_each_corpus_gives_gold_instances_with_a_token_a_word(corpus, layers):
    first, *_ = reader().read(str(FIXTURES / corpus))
    example = first["examples"].metadata
    assert example.is_gold and example.document.has(*layers)
    assert len(first["text"]) == len(example.words) > 0


@pytest.mark.parametrize("format", ["rs3", "dis", "rsd"])
def test_a_folder_of_trees_is_read_and_gets_sentences(format, tmp_path):
    gold = sorted(sample("dev"), key=lambda document: document.id)
    for document in gold:
        (tmp_path / f"{document.id}.{format}").write_text(write_document(document, format))
    read = [example.document for example in examples(reader(), tmp_path)]
    assert [(each.id, each.rst) for each in read] == [(each.id, each.rst) for each in gold]
    (orchard,) = (each for each in read if each.id == "news_orchard")
    assert len(orchard.sentences) == 5
    assert orchard.sentences[3].text == "He will not sell fruit this year; he will make cider."


def one_relation(folder, name):
    node = {"span": [0, 2], "split": 1, "nuclearity": "NS", "relation": name}
    path = folder / "one.jsonl"
    path.write_text(json.dumps({"id": "note", "edus": ["Ana left", "to eat."], "rst": [node]}))
    return str(path)


@pytest.mark.parametrize(
    "classes, name, expected",
    [
        (None, "purpose-goal", "purpose-goal"),
        ("gum", "purpose-goal", "purpose"),
        ("rst_dt", "purpose", "Enablement"),
    ],
)
def test_classes_coarsen_the_vocabulary(classes, name, expected, tmp_path):
    vocab = Vocabulary.from_instances(reader(classes=classes).read(one_relation(tmp_path, name)))
    assert list(vocab.get_token_to_index_vocabulary("rst_labels")) == [expected]


def test_a_relation_outside_the_classes_names_its_document(tmp_path):
    with pytest.raises(DiscourseError, match=r"one.jsonl \(note\).*rhyme"):
        reader(classes="rst_dt").documents(one_relation(tmp_path, "rhyme"))


@pytest.mark.parametrize("workers", [2, 5])
@pytest.mark.parametrize("loaders", [1, 2])
def test_workers_get_equal_shares_and_each_document_counts_once(workers, loaders, monkeypatch):
    monkeypatch.setattr("allennlp.common.util.is_distributed", lambda: True)
    monkeypatch.setattr("torch.distributed.get_world_size", lambda: workers)
    counted, sizes = [], set()
    for rank in range(workers):
        monkeypatch.setattr("torch.distributed.get_rank", lambda rank=rank: rank)
        share = []
        for loader in range(loaders):
            own = reader()
            own._set_worker_info(WorkerInfo(loaders, loader))
            share += examples(own, SAMPLE / "dev.jsonl")
        sizes.add(len(share))
        counted += [example.document for example in share if not example.is_filler]
    assert len(sizes) == 1
    assert sorted(ids(counted)) == sorted(ids(sample("dev")))


def test_the_halves_share_out_the_documents():
    even, odd = (ids(reader(half=half).documents(TRAIN)) for half in (0, 1))
    assert (even, odd) == (ids(sample("train"))[::2], ids(sample("train"))[1::2])


def dealt(**split):
    parts = ("train", "dev", "test")
    return [
        ids(reader(split=dict(split)).documents(str(SAMPLE / f"{part}.jsonl"))) for part in parts
    ]


def test_splits_deal_every_document_once():
    pool = sorted(ids(sample("train") + sample("dev") + sample("test")))
    assert [len(part) for part in dealt(type="random")] == [11, 4, 3]
    assert dealt(type="random") == dealt(type="random") != dealt(type="random", seed=1)
    folds = [dealt(type="fold", fold=fold, folds=4) for fold in range(4)]
    for train, dev, test in [dealt(type="random"), *folds]:
        assert sorted(train + dev + test) == pool
    assert sorted(id for _, _, test in folds for id in test) == pool


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"classes": "pdtb"}, "gum or rst_dt, not 'pdtb'"),
        ({"half": 2}, "0 or 1, not 2"),
        ({"split": {"type": "fold", "fold": 3, "folds": 3}}, "no fold 3 of 3"),
    ],
)
def test_wrong_settings_are_refused(settings, message):
    with pytest.raises(ConfigurationError, match=message):
        reader(**settings)


GOOD = '{"edus": ["It rained."]}\n'
NO_CHILD = [{"span": [0, 3], "split": 1, "nuclearity": "NS", "relation": "joint"}]


@pytest.mark.parametrize(
    "name, contents, message",
    [
        (
            "a.dis",
            "( Root (span 1 2)\n( Nucleus (leaf 1) (rel2par span) (text _!a_!) )\n",
            "a.dis:",
        ),
        (
            "a.jsonl",
            GOOD + json.dumps({"edus": ["a", "b", "c"], "rst": NO_CHILD}),
            r"a.jsonl:2: the RST node over EDUs \[0, 3\] has no child over \[1, 3\]",
        ),
        ("a.jsonl", GOOD + '{"edus": ["a", " "]}', r"a.jsonl:2: edus\[1\] is empty"),
        (
            "a.jsonl",
            GOOD + '{"text": "Ana left.", "clusters": [[[0, 3], [20, 23]]]}',
            r"a.jsonl:2: a mention of cluster 1, at \[20, 23\], lies outside the text",
        ),
        ("a.jsonl", "", "a.jsonl: .*(empty|no documents)"),
    ],
    ids=["unclosed tree", "malformed tree", "empty EDU", "cluster outside", "empty file"],
)
def test_a_bad_file_is_named_with_the_place_and_the_cause(name, contents, message, tmp_path):
    (tmp_path / name).write_text(contents)
    with pytest.raises(DiscourseError, match=message):
        examples(reader(), tmp_path / name)


@pytest.mark.parametrize(
    "path, message",
    [
        ("absent/train", "absent/train: there is no such folder.*check that it is set"),
        ("absent.jsonl", "absent.jsonl: cannot be read"),
        ("gum/valid", "GUM has no split called 'valid'"),
    ],
)
def test_a_missing_folder_is_named(path, message):
    with pytest.raises(DiscourseError, match=message):
        examples(reader(), FIXTURES / path)
