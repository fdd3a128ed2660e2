import json
import shutil
from dataclasses import replace

import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from discourse_plugins.errors import DocumentError
from discourse_plugins.formats.json_format import from_json, write_json
from discourse_plugins.models import argument_tagger
from discourse_plugins.models.sense_classifier import SenseClassifier
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.structures.intra_sentential import intra_sentential
from tests.training_tools import ROOT, SAMPLE, configured, train

TAGGERS = [f"tagger_{name}" for name in ("glove", "frozen", "frozen_tree", "tuned", "tuned_tree")]
CLASSIFIERS = ["senses", "senses_tree"]
NAMES = [*TAGGERS, *CLASSIFIERS, "relations_pipeline", "relations_clauses"]
DEV, TRAIN = str(SAMPLE / "dev.jsonl"), str(SAMPLE / "train.jsonl")
PDTB3 = ROOT / "fixtures" / "pdtb3"
SENTENCE = "The council closed the Mill Street bridge on Monday to repair a cracked beam."
BARE = {"type": "Implicit", "arg1": [[0, 51]], "arg2": [[52, 76]]}
# Enough for the tiny encoder to learn much of the sample by heart.
MEMORISE = {
    "trainer.num_epochs": 6,
    "trainer.optimizer": {"type": "adam", "lr": 0.02},
    "model.dropout": 0.0,
    "validation_data_path": None,
}


@pytest.fixture(scope="module")
def archives(tiny_encoder, tmp_path_factory):
    """Trains a config once. Its encoder and its attached archive are gone before it is loaded."""
    found = {}

    def archive(name):
        if name not in found:
            folder = tmp_path_factory.mktemp(name)
            encoder = shutil.copytree(tiny_encoder, folder / "inputs")
            overrides = dict(MEMORISE) if name in ("senses", "relations_pipeline") else {}
            if name == "relations_pipeline":
                overrides["model.classifier"] = {"archive": shutil.copy(archive("senses"), encoder)}
            with pytest.MonkeyPatch.context() as patch:
                patch.delenv("GLOVE", raising=False)
                found[name] = train(configured(name, str(encoder), overrides), folder / "run")
            shutil.rmtree(encoder)
        return found[name]

    return archive


@pytest.fixture(scope="module")
def predictors(archives):
    return lambda name, **overrides: Predictor.from_archive(
        load_archive(archives(name), overrides=overrides)
    )


def predict_corpus(predictor, path):
    instances = predictor._dataset_reader.read(path)
    return [from_json(predictor.predict_instance(instance)) for instance in instances]


@pytest.mark.parametrize("name", NAMES)
def test_evaluate_and_predict_give_the_same_whole_documents(name, archives, predictors, tmp_path):
    predictor = predictors(name)
    gold, predicted = predictor._dataset_reader.documents(DEV), predict_corpus(predictor, DEV)
    assert [(one.id, one.text) for one in predicted] == [(one.id, one.text) for one in gold]
    assert all(one.has("parses") == name.endswith("tree") for one in predicted)

    output = tmp_path / "predicted.jsonl"
    metrics = evaluate_from_archive(archives(name), DEV, predictions_output_file=str(output))
    assert [from_json(json.loads(line)) for line in output.read_text().splitlines()] == predicted
    report = score_documents(gold, predicted)
    scores, both = report["relations"], report["relation_details"]["arguments"]["both"]
    assert both["gold"] == sum(len(intra_sentential(one)) for one in gold)
    figure = "sense_accuracy" if name in CLASSIFIERS else "arg1_f1"
    assert metrics[figure] == pytest.approx(scores[figure], abs=0.01)
    assert name not in CLASSIFIERS or scores["arg1_f1"] == scores["arg2_f1"] == 100


def test_the_pipeline_learns_its_training_data(predictors):
    predictor = predictors("relations_pipeline")
    gold, predicted = predictor._dataset_reader.documents(TRAIN), predict_corpus(predictor, TRAIN)
    scores = score_documents(gold, predicted)["relations"]
    assert min(scores["arg1_f1"], scores["arg2_f1"], scores["f1"]) > 30
    for document, found in zip(gold, predicted, strict=True):
        unlabelled = from_json(
            json.loads(write_json(predictor.analyse(document.only("sentences"))))
        )
        assert unlabelled == found


def test_the_classifier_does_not_see_gold_senses(predictors, tmp_path):
    predictor = predictors("senses")
    file = tmp_path / "other_senses.jsonl"
    with file.open("w") as output:
        for document in predictor._dataset_reader.documents(DEV):
            relations = [replace(one, sense="Never.Seen") for one in document.relations]
            output.write(write_json(document.replace(relations=relations)))
    assert predict_corpus(predictor, str(file)) == predict_corpus(predictor, DEV)


def test_the_pipeline_gives_offsets_sense_and_confidence(predictors, monkeypatch):
    monkeypatch.setattr(argument_tagger, "tags_to_arguments", lambda tags: ([(0, 2)], [(3, 5)]))
    predictor = predictors("relations_pipeline")
    output = predictor.predict(["Tin fell, worrying miners.", "We left, fearing rain."])
    assert output == predictor.predict_json({"text": output["text"]})
    relations = from_json(output).relations
    assert [(one.arg1[0].text, one.arg2[0].text) for one in relations] == [
        ("Tin fell", "worrying miners"),
        ("We left", "fearing rain"),
    ]
    assert all(one.sense.count(".") == 1 and 0 <= one.confidence <= 1 for one in relations)


@pytest.mark.parametrize(
    ("rule", "arg1", "rank"), [("confidence", "closed the", 1), ("frequency", "The council", 0)]
)
def test_the_pipeline_keeps_one_pairing_by_the_rule_asked_for(
    predictors, monkeypatch, tmp_path, rule, arg1, rank
):
    def surer_of_the_rarer_sense(self, numbers, **fields):
        return None, [(number, self.senses[number], (0.4, 0.9)[number]) for number in numbers]

    monkeypatch.setattr(SenseClassifier, "run", surer_of_the_rarer_sense)
    tagged = [(0, 2), (2, 4)], [(9, 14)]
    monkeypatch.setattr(argument_tagger, "tags_to_arguments", lambda tags: tagged)
    pipeline = predictors("relations_pipeline", **{"model.selection": rule})
    file = tmp_path / "gold.jsonl"
    gold = {**BARE, "arg1": [[12, 22]], "sense": "Contingency.Purpose"}
    file.write_text(json.dumps({"sentences": [SENTENCE], "relations": [gold]}))
    ((kept,),) = (document.relations for document in predict_corpus(pipeline, str(file)))
    assert (kept.arg1[0].text, kept.sense) == (arg1, predictors("senses")._model.senses[rank])
    metrics = pipeline._model.get_metrics()
    figures = ("choices", "right_by_confidence", "right_by_frequency")
    assert [metrics[f"arg1_{figure}"] for figure in figures] == [1, 1, 0]


@pytest.mark.parametrize("name", ["tagger_frozen", "senses", "relations_pipeline"])
def test_an_archive_needs_no_other_file_and_no_network(archives, tmp_path, monkeypatch, name):
    archive = shutil.copy(archives(name), tmp_path)
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went to the network"))
    loaded = load_archive(archive)
    trained = torch.load(archives(name).with_name("best.th"))
    torch.testing.assert_close(dict(loaded.model.state_dict()), dict(trained), rtol=0, atol=0)
    assert len(predict_corpus(Predictor.from_archive(loaded), DEV)) == 3


def test_senses_are_listed_commonest_first(predictors):
    predictor = predictors("senses")
    gold = predictor._dataset_reader.documents(TRAIN)
    senses = [one.sense for document in gold for one in intra_sentential(document)]
    counts = [senses.count(sense) for sense in predictor._model.senses]
    assert counts == sorted(counts, reverse=True)


@pytest.mark.parametrize("name", ["senses", "relations_pipeline"])
def test_given_relations_are_kept_and_only_gain_a_missing_sense(predictors, name):
    given = [BARE, {**BARE, "sense": "My.Own"}, {**BARE, "type": "EntRel"}]
    first, *others = predictors(name).predict_json({"text": SENTENCE, "relations": given})[
        "relations"
    ]
    assert first.keys() - BARE.keys() == {"sense", "confidence"}
    assert others == given[1:]


@pytest.mark.parametrize("name", ["tagger_glove", "relations_pipeline"])
def test_a_sentence_longer_than_the_window_is_tagged_to_its_end(predictors, monkeypatch, name):
    def halves(tags):
        return [(0, 1000)], [(1000, len(tags))]

    monkeypatch.setattr(argument_tagger, "tags_to_arguments", halves)
    text = " ".join(["bridge"] * 2000)
    (relation,) = predictors(name).predict_json({"sentences": [text]})["relations"]
    assert relation["arg2"] == [[7000, len(text)]]


@pytest.mark.parametrize("text", ["", " \n"])
def test_no_words_give_no_relations(predictors, text):
    assert predictors("relations_pipeline").predict_json({"text": text})["relations"] == []


@pytest.mark.parametrize(
    ("name", "layers", "message"),
    [
        ("tagger_tuned_tree", {}, "this model reads parse trees"),
        ("senses_tree", {"relations": [BARE]}, "this model reads parse trees"),
        ("senses", {}, "a sense classifier labels given arguments"),
    ],
)
def test_missing_input_is_named(predictors, name, layers, message):
    with pytest.raises(DocumentError, match=f"document 'n1': {message}"):
        predictors(name).predict_json({"id": "n1", "text": SENTENCE, **layers})


def test_training_never_decodes(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.delattr("discourse_plugins.modules.crf.viterbi")
    config = configured("tagger_tuned", tiny_encoder, {"validation_data_path": None})
    assert train(config, tmp_path).is_file()


def test_a_wrong_classifier_is_refused(archives, tiny_encoder, tmp_path):
    overrides = {"model.classifier": {"archive": str(archives("tagger_glove"))}}
    with pytest.raises(ConfigurationError, match="not a model of type sense_classifier"):
        train(configured("relations_pipeline", tiny_encoder, overrides), tmp_path)


@pytest.mark.parametrize("name", NAMES)
def test_gum_configs_read_gums_layout(tiny_encoder, name):
    config = configured(f"gum/{name}", tiny_encoder, variables={"GUM": str(ROOT / "fixtures/gum")})
    reader = DatasetReader.from_params(Params(config["dataset_reader"]))
    assert list(reader.read(config["train_data_path"]))


@pytest.mark.parametrize(
    "name", ["tagger_glove", "senses_tree", "relations_clauses", "relations_all"]
)
def test_paper_configs_train_on_the_ldc_layout(tiny_encoder, tmp_path, name):
    glove = tmp_path / "glove.txt"
    glove.write_text("the" + " 0.5" * 100 + "\n")
    variables = {"PDTB3": str(PDTB3), "PTB": str(PDTB3 / "treebank"), "GLOVE": str(glove)}
    # Three articles are too few for the random split.
    overrides = {"dataset_reader.split": None, "validation_dataset_reader.split": None}
    archive = train(configured(f"paper/{name}", tiny_encoder, overrides, variables), tmp_path / "r")
    glove.unlink()
    (document,) = predict_corpus(Predictor.from_archive(load_archive(archive)), f"{PDTB3}/test")
    assert document.has("relations")
