"""A teacher labels texts, a student learns from them, and its export is trained further."""

import shutil

import numpy as np
import pytest
import torch
from allennlp.models.archival import load_archive

import discourse_plugins
from discourse_plugins.dataset_readers.augmentation import Form
from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.errors import InputError, ModelError
from discourse_plugins.formats.files import read_documents
from discourse_plugins.modules.imitation import Lesson
from discourse_plugins.structures.document import Document
from discourse_plugins.training.distillation.head import TeacherVectorHead
from discourse_plugins.training.distillation.labelling import label_texts, vectors_file
from discourse_plugins.training.export import export_archive
from tests.training_tools import CORPORA, configured, decisions, sample, train

TEXTS = [
    Document("# Tea\n\n- Warm the **pot**.\n- Pour it out.\n\n    code\n", markup="markdown"),
    Document("Maya: I lost my keys.\nOwen: I found them.\nMaya: Thank you.\n"),
    Document("Ana left early\nto catch her train.  She missed it because the bus was late."),
]
DIM = 384
VARIABLES = CORPORA | {name: f"fixtures/{name.lower()}" for name in ("LITBANK", "GAP", "EWT")}
LITTLE_DATA = {
    "data_loader.corpora.generated.path": "generated:12",
    "dataset_reader.max_instances": 2,
}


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


def student_config(labelled, encoder, overrides=None):
    changes = {
        "model.teacher": "bundled",
        "model.heads.teacher.teacher_dim": DIM,
        "model.text_field_embedder.token_embedders.tokens.layers": 1,
        **LITTLE_DATA,
    }
    variables = VARIABLES | {"LABELLED": str(labelled)}
    return configured("gum/student", encoder, changes | (overrides or {}), variables)


@pytest.fixture(scope="module")
def student(labelled, tiny_encoder, tmp_path_factory):
    """Its archive, trained on a copy of the labels that is then deleted."""
    folder = tmp_path_factory.mktemp("student")
    own = shutil.copytree(labelled, folder / "labelled")
    archive = train(student_config(own, tiny_encoder), folder / "run")
    shutil.rmtree(own)
    return archive


def test_the_imitation_loss_is_the_weighted_mean_divergence():
    taught = torch.tensor([[0.5, 0.5], [0.9, 0.1]]).log()
    own = torch.tensor([[0.5, 0.5], [0.5, 0.5]]).log()
    lesson = Lesson(None, taught, weight=2, temperature=1)
    divergence = 0.9 * np.log(0.9 / 0.5) + 0.1 * np.log(0.1 / 0.5)
    loss = lesson.loss([(3, own)], lambda _, vectors: [(3, vectors)])
    assert loss.item() == pytest.approx(2 * 3 * divergence / 2)


@pytest.mark.parametrize("name", ["segmentation", "rst", "relations", "coreference", "syntax"])
def test_a_head_adds_a_loss_only_where_it_differs_from_its_teacher(name, student, labelled):
    head = load_archive(student).model.heads[name].eval()
    example = max(examples(labelled, None), key=lambda each: len(each.document.relations))
    seeded = torch.Generator().manual_seed(0)
    vectors, others = torch.randn(2, len(example.words), 16, generator=seeded)

    def loss(taught, weight):
        example.lessons = {head: Lesson(head, taught, weight, temperature=2)}
        return head.loss(vectors, example).item()

    alone = loss(others, 0)
    assert loss(vectors, 1) == pytest.approx(alone, abs=1e-4)
    assert loss(others, 1) > alone + 1e-3


def test_the_teachers_heads_give_its_labels_in_the_students_order(student, labelled):
    model = load_archive(student, overrides={"model.labelled": str(labelled)}).model
    example = next(each for each in examples(labelled, None) if "train" in each.document.text)
    document = example.document
    vectors = np.load(vectors_file(labelled, document.text)).astype(np.float32)
    head = model._teacher_heads["rst"]
    given = document.only("sentences", "edus", "blocks")
    decoder = head.decoder(torch.tensor(vectors), example.words, given)
    predicted = analyse(given, example.words, [vectors], [decoder])
    known = head.settings()["labels"]
    wanted = {node.span: node.relation for node in document.rst if node.relation in known}
    assert wanted and wanted.items() <= {(node.span, node.relation) for node in predicted.rst}


def test_a_student_refuses_the_labels_of_another_teacher(labelled, tiny_encoder, tmp_path):
    own = shutil.copytree(labelled, tmp_path / "labelled")
    (own / "teacher.txt").write_text("another")
    with pytest.raises(InputError, match="another teacher"):
        train(student_config(own, tiny_encoder), tmp_path / "run")


def test_a_trial_has_the_layers_asked_for_and_no_other_corpus(labelled, tiny_encoder):
    variables = CORPORA | {"LABELLED": str(labelled), "LAYERS": "6"}
    config = configured("gum/student_trial", tiny_encoder, variables=variables)
    assert config["model"]["text_field_embedder"]["token_embedders"]["tokens"]["layers"] == 6
    assert set(config["data_loader"]["corpora"]) == {"main", "labelled"}


@pytest.fixture(scope="module")
def exported(student, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    export_archive(student, folder, int8=False)
    return folder


def test_a_student_can_be_trained_further_without_its_teacher(
    student, exported, tiny_encoder, tmp_path
):
    variables = VARIABLES | {"STUDENT": str(exported)}
    tuned = train(
        configured("gum/bundled", tiny_encoder, LITTLE_DATA, variables), tmp_path / "tuned"
    )
    heads, kept = (set(load_archive(each).model.heads) for each in (student, tuned))
    assert heads - kept == {"teacher"}
    assert discourse_plugins.load(exported)(sample("dev")[0].text).has("rst")


def test_a_student_of_relations_has_no_resolver(labelled, tiny_encoder, tmp_path):
    variables = CORPORA | {"LABELLED": str(labelled)}
    teacher = {"model.teacher": "bundled", "model.heads.teacher.teacher_dim": DIM}
    archive = train(configured("gum/relations_student", tiny_encoder, teacher, variables), tmp_path)
    assert set(load_archive(archive).model.layers) == {"edus", "rst", "relations"}


def test_the_last_stage_changes_the_resolver_alone(student, exported, tiny_encoder, tmp_path):
    variables = VARIABLES | {"START_FROM": str(exported)}
    config = configured("gum/bundled_heads", tiny_encoder, LITTLE_DATA, variables)
    before, after = (
        load_archive(each).model.state_dict() for each in (student, train(config, tmp_path / "run"))
    )
    changed = {name for name in after if not torch.allclose(after[name], before[name], atol=1e-6)}
    assert {name.split(".")[1] for name in changed} == {"coreference"}
