import configparser
import pickle
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import discourse_plugins
from discourse_plugins import DiscourseError

TEXT = "Ana left early to catch her train.\n\nIt was late, so she bought a coffee."


@pytest.fixture(scope="module")
def nlp():
    """spaCy loads the entry point like this. `make wheel` checks that it is installed."""
    config = configparser.ConfigParser()
    config.read(Path(__file__).parent.parent / "setup.cfg")
    name, _, value = config["options.entry_points"]["spacy_factories"].strip().partition(" = ")
    EntryPoint(name, value, "spacy_factories").load()
    nlp = spacy.blank("en")
    nlp.add_pipe(name)
    return nlp


def test_a_doc_has_the_analysis_and_its_spans(nlp):
    doc, document = nlp(TEXT), discourse_plugins.load()(TEXT)
    assert doc._.discourse.to_json() == document.to_json()
    assert [span.text for span in doc.spans["edus"]] == [edu.text for edu in document.edus]
    chain = [(span.start_char, span.end_char) for span in doc.spans["coref_clusters_1"]]
    assert tuple(chain) == document.clusters[0]


def test_a_doc_that_was_not_analysed_has_none_and_an_empty_one_has_no_edus(nlp):
    assert nlp.make_doc(TEXT)._.discourse is None
    assert list(nlp("").spans["edus"]) == []


def test_a_span_that_ends_inside_a_token_takes_the_whole_token(nlp):
    doc = nlp(Doc(nlp.vocab, ["Ana left early to", "catch her train."], [True, False]))
    assert [span.text for span in doc.spans["edus"]] == ["Ana left early to", doc.text]


def test_the_analysis_is_saved_with_its_doc(nlp):
    doc = nlp(TEXT)
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for copy in (
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(saved).get_docs(nlp.vocab),
    ):
        assert copy._.discourse == doc._.discourse
        assert len(copy.spans["edus"]) == len(doc._.discourse.edus)


def test_a_pipeline_keeps_its_options_on_disk_and_in_a_pickle(nlp, tmp_path):
    own = spacy.blank("xx")
    component = own.add_pipe("discourse", config={"layers": ["edus"], "markup": "html"})
    own.to_disk(tmp_path)
    text = "<p>It rained.</p>"
    for doc in (
        spacy.load(tmp_path)(text),
        pickle.loads(pickle.dumps(component))(own.make_doc(text)),
    ):
        assert [edu.text for edu in doc._.discourse.edus] == ["It rained."]
        assert not doc._.discourse.has("rst")


@pytest.mark.parametrize("config", [{"layers": ["tree"]}, {"markup": "latex"}])
def test_a_wrong_option_is_refused_when_the_component_is_added(nlp, config):
    with pytest.raises(DiscourseError):
        spacy.blank("xx").add_pipe("discourse", config=config)
