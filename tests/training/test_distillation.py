"""A teacher labels texts, a student learns from them, and its export is trained further."""

import shutil

import numpy as np
import pytest
import torch
from allennlp.models.archival import load_archive

import discourse_plugins
from discourse_plugins.dataset_readers.augmentation import Form
from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.formats.files import read_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.training.distillation.head import TeacherVectorHead
from discourse_plugins.training.distillation.labelling import label_texts, vectors_file
from discourse_plugins.training.export import export_archive
from tests.training_tools import ROOT, configured, decisions, sample, train

TEXTS = [
    Document("# Tea\n\n- Warm the **pot**.\n- Pour it out.\n\n    code\n", markup="markdown"),
    Document("Maya: I lost my keys.\nOwen: I found them.\nMaya: Thank you.\n"),
    Document("Ana left early\nto catch her train.  She missed it."),
]
DIM = 384
LIB = ROOT / "training_configs" / "lib"


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labelled")
    list(label_texts([*TEXTS, TEXTS[0], Document(" ")], "bundled", folder, jobs=2))
    return folder


def examples(folder, form):
    reader = CorpusReader()
    documents = reader.lazy_documents(str(folder / "documents"))
    return [reader.gold_instance(each, form)["examples"].metadata for each in documents]


def test_the_labels_are_the_teachers_analyses(labelled):
    found = {each.text: decisions(each) for each in read_documents(labelled / "documents")}
    assert found == {each.text: decisions(each) for each in discourse_plugins.load().pipe(TEXTS)}


@pytest.mark.parametrize("form", Form)
def test_training_finds_a_vector_for_each_word_in_every_form(labelled, form):
    for example in examples(labelled, form):
        vectors = np.load(vectors_file(labelled, example.document.text))
        assert vectors.shape == (len(example.words), DIM)


def test_a_second_run_does_only_what_is_left_and_only_with_the_same_teacher(tmp_path):
    texts = [Document(f"It rained for {days} days.") for days in range(2, 22)]
    first, second = (list(label_texts(texts, "bundled", tmp_path, share)) for share in (0.5, 1))
    assert 0 < len(first) < len(texts)
    assert sorted(each.text for each in first + second) == sorted(each.text for each in texts)
    (tmp_path / "teacher.txt").write_text("another")
    with pytest.raises(InputError, match="another teacher"):
        list(label_texts(texts, "bundled", tmp_path))


def test_the_loss_is_lowest_for_the_teachers_own_vectors(labelled):
    head, example = TeacherVectorHead(DIM, str(labelled), DIM), examples(labelled, None)[0]
    every = np.concatenate([np.load(file) for file in (labelled / "vectors").iterdir()])
    own = np.load(vectors_file(labelled, example.document.text))
    scaled = torch.tensor((own - every.mean(0, np.float32)) / every.std(0, np.float32))
    head.projection.load_state_dict({"weight": torch.eye(DIM), "bias": torch.zeros(DIM)})
    assert head.loss(scaled, example) < 0.01 < 1 < head.loss(scaled.roll(1, 0), example)


def test_missing_vectors_and_a_wrong_size_are_refused(labelled, tmp_path):
    example = examples(labelled, None)[0]
    for folder, message in ((tmp_path, "no vectors"), (labelled, f"have {DIM} channels")):
        with pytest.raises(ModelError, match=message):
            TeacherVectorHead(8, str(folder)).loss(torch.zeros(len(example.words), 8), example)


def test_a_student_can_be_trained_further_without_its_teacher(labelled, tiny_encoder, tmp_path):
    def config(function, fields, *more):
        setup = f"(import '{LIB}/setups.libsonnet').sample {{ {fields} }}"
        arguments = ", ".join([setup, *map(repr, more)])
        (tmp_path / "run.jsonnet").write_text(f"(import '{LIB}/{function}.libsonnet')({arguments})")
        return configured(tmp_path / "run", tiny_encoder, {"dataset_reader.max_instances": 3})

    own = shutil.copytree(labelled, tmp_path / "labelled")
    archive = train(config("student", "", str(own), DIM), tmp_path / "student")
    shutil.rmtree(own)
    export_archive(archive, tmp_path / "exported", int8=False)
    tuned = train(config("joint", f"start_from: '{tmp_path}/exported'"), tmp_path / "tuned")
    assert set(load_archive(archive).model.heads) - set(load_archive(tuned).model.heads) == {
        "teacher"
    }
    assert discourse_plugins.load(tmp_path / "exported")(sample("dev")[0].text).has("rst")
