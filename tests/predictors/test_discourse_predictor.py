import json
from functools import partial

import pytest
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.structures.span import VISIBLE
from discourse_plugins.structures.tree import roots
from tests import training_tools
from tests.training_tools import DOCUMENT_MODELS, PARSERS, SAMPLE, sample, trained

TREE_MODELS = [*PARSERS, "joint"]
EDUS = ["Ana left early", "to catch her train.", "It was late."]
AWKWARD = "  We  met at noon.\r\n\r\nThen\u00a0she left 😀 — “quietly”, cafe\u0301 \ud800 <b>&\t. "
STORY = sample("train")[0]


@pytest.fixture
def predictor(tiny_encoder):
    return partial(training_tools.predictor, encoder=tiny_encoder)


@pytest.fixture
def predict(predictor):
    """From a line of JSON to a line of JSON, as `allennlp predict` goes."""

    def predict(name, **fields):
        model = predictor(name)
        line = model.dump_line(model.predict_json(model.load_line(json.dumps(fields))))
        return from_json(json.loads(line))

    return predict


def assert_one_tree_over_the_text(document):
    count = len(document.edus)
    assert roots(document.rst, count) == [(0, count)]
    assert all(0 < node.confidence <= 1 for node in document.rst)
    covered = "".join(edu.text for edu in document.edus)
    assert VISIBLE.findall(covered) == VISIBLE.findall(document.text)


@pytest.mark.parametrize("name", TREE_MODELS)
def test_edus_as_strings_get_one_tree(name, predict):
    document = predict(name, id="note", edus=EDUS)
    assert (document.id, document.text) == ("note", " ".join(EDUS))
    assert [edu.text for edu in document.edus] == EDUS
    assert_one_tree_over_the_text(document)


@pytest.mark.parametrize("name", TREE_MODELS)
def test_given_offsets_are_kept_even_inside_a_word(name, predict):
    given = {"edus": [[0, 6], [6, 12], [14, 22]], "sentences": [[0, 22]]}
    document = predict(name, text="We cannot go. They can", **given)
    assert to_json(document).items() >= given.items()
    assert len(document.rst) == 2


@pytest.mark.parametrize("name", TREE_MODELS)
def test_raw_text_comes_back_unchanged_under_one_tree(name, predict):
    document = predict(name, text=AWKWARD)
    assert document.text == AWKWARD
    assert len(document.edus) > 1
    assert_one_tree_over_the_text(document)


def test_raw_text_is_parsed_as_the_attached_segmenter_s_edus_are(predict):
    text = "\n\n".join(document.text for document in sample("dev"))  # several windows
    segmented = predict("segmenter", id="long", text=text)
    assert predict("rst_nocoref", id="long", text=text) == predict(
        "rst_nocoref", **to_json(segmented)
    )


@pytest.mark.parametrize("name", ["rst_coreffeats", "segmenter", "joint"])
def test_given_sentences_are_kept_and_no_edu_crosses_them(name, predict):
    sentences = ["It rained. We", "left early."]
    document = predict(name, sentences=sentences)
    assert [sentence.text for sentence in document.sentences] == sentences
    assert {each.start for each in document.sentences} <= {edu.start for edu in document.edus}


def test_a_parser_finds_sentences_as_its_reader_does(predict):
    document = predict("rst_nocoref", edus=EDUS)
    assert [each.text for each in document.sentences] == [" ".join(EDUS[:2]), EDUS[2]]


@pytest.mark.parametrize("name", ["rst_coreffeats", "rst_multitask"])
def test_clusters_come_from_the_resolver_unless_they_are_given(name, predict):
    edus = to_json(STORY.only("edus", "sentences"))
    document = predict(name, **edus)
    assert document.clusters == predict("coref", **edus).clusters != ()
    assert predict(name, **edus, clusters=STORY.clusters).clusters == STORY.clusters
    assert predict(name, **edus, clusters=[]).clusters == ()


@pytest.mark.parametrize("name", ["rst_coreffeats", "rst_coreffeats_gold", "rst_multitask"])
def test_given_clusters_reach_the_gate(name, predict):
    edus = to_json(STORY.only("edus", "sentences"))
    assert predict(name, **edus, clusters=STORY.clusters).rst != (
        predict(name, **edus, clusters=[]).rst
    )


@pytest.mark.parametrize("name", ["rst_nocoref", "joint"])
def test_a_given_tree_is_kept(name, predict):
    assert predict(name, **to_json(STORY)).only(*STORY.layers) == STORY


@pytest.mark.parametrize("name", TREE_MODELS)
def test_one_edu_is_a_document(name, predict):
    document = predict(name, edus=["It rained."])
    assert document.has("rst") and (document.edus, document.rst) == (((0, 10),), ())


@pytest.mark.parametrize("name", ["coref", "rst_coreffeats", "rst_multitask", "joint"])
def test_one_word_has_no_clusters(name, predict):
    document = predict(name, text="Hello")
    assert document.has("clusters") and (document.clusters, document.rst) == ((), ())


@pytest.mark.parametrize("name", DOCUMENT_MODELS)
def test_a_batch_gives_what_each_document_gives_alone(name, predictor):
    inputs = [{"id": "story", "text": STORY.text}, {"id": "blank", "text": " \n"}, {"edus": EDUS}]
    inputs += [{"id": "empty", "text": ""}, {"edus": []}]
    batch = predictor(name).predict_batch_json(inputs)
    assert batch == [predictor(name).predict_json(each) for each in inputs]
    for given, result in (inputs[1], batch[1]), (inputs[3], batch[3]):
        assert result.items() >= given.items()
        assert not any(result[layer] for layer in result.keys() - {"id", "text", "version"})


@pytest.mark.parametrize("name", ["rst_coreffeats", "joint"])
def test_a_corpus_s_gold_layers_do_not_reach_the_model(name, predictor):
    model, given = predictor(name), ("edus", "sentences") if name in PARSERS else ()
    instances = list(model._dataset_reader.read(str(SAMPLE / "dev.jsonl")))
    plain = {"markup": "plain"}
    assert [result | plain for result in model.predict_batch_instance(instances)] == [
        model.predict_json(to_json(document.only(*given)) | plain) for document in sample("dev")
    ]


@pytest.mark.parametrize("name", ["rst_nocoref", "joint"])
def test_an_archive_reads_the_prose_and_follows_the_blocks(name, predict):
    marked = predict(name, text="# News\n\nWe *left* early, and it rained.", markup="markdown")
    bare = predict(name, text="# News\n\nWe left early, and it rained.")
    assert marked.rst == bare.rst
    assert (marked.rst[0].nuclearity, marked.edus[marked.rst[0].split].start) == ("SN", 8)


def test_a_long_text_is_parsed_to_its_end(predict):
    edus = ["rain " * 2000 + "fell.", "x" * 5000, *["So it rained on."] * 2500]
    assert_one_tree_over_the_text(predict("rst_nocoref", edus=edus))


@pytest.mark.parametrize(
    "line, message",
    [
        ('{"edus": ["a", ""]}', r"edus\[1\] is empty"),
        ('{"text": "Ana", "clusters": [[[0, 3], [5, 9]]]}', r"\[5, 9\], lies outside the text"),
        ('{"sentence": "It rained."}', 'the object has no "text"'),
        ("It rained.", "this is not JSON"),
        ('{"text": "a"} {"text": "b"}', "one document, not 2"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_the_cause(line, message, predictor):
    loaded = predictor("rst_nocoref")
    fresh = type(loaded)(loaded._model, loaded._dataset_reader)
    assert fresh.load_line('\ufeff{"text": "Fine."}\r\n')["text"] == "Fine."
    with pytest.raises(DiscourseError, match=f"input document 2: .*{message}"):
        fresh.load_line(line)


def test_with_no_segmenter_attached_the_bundled_model_cuts_the_text(tiny_encoder, monkeypatch):
    def bundled(document, layers):
        assert layers == ["edus"]
        return document.replace(edus=[(0, 3), (4, 9)], sentences=[(0, 9)])

    bundled.language = "en"
    monkeypatch.setattr("discourse_plugins.models.rst_parser.load", lambda: bundled)
    parser = Predictor.from_archive(load_archive(trained("rst_nocoref", tiny_encoder)))
    result = parser.predict_json({"text": "Ana left."})
    assert (result["edus"], len(result["rst"])) == ([[0, 3], [4, 9]], 1)
