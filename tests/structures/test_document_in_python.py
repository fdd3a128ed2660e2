"""Documents work with Python's own tools, and with the names at the top of the package."""

import copy
import dataclasses
import json
import pickle
import subprocess
import sys
from types import MappingProxyType

import pandas
import pytest

import discourse_plugins
from discourse_plugins import Block, Document, DocumentError, Relation, RstNode, from_json
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.decoder import Decoder
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.annotated_tree import as_branches

TREE = [RstNode((0, 2), 1, "NS", "causal", 0.9)]
DOCUMENT = Document(
    "Ana left because her train was due.",
    "trip",
    meta={"stars": 4},
    blocks=[Block("paragraph", (0, 35))],
    sentences=[(0, 35)],
    edus=[(0, 8), (9, 35)],
    rst=TREE,
    annotated_rst=as_branches(TREE),
    relations=[Relation("Explicit", ((0, 8),), ((17, 35),), "Contingency.Cause", 0.9, ((9, 16),))],
    clusters=[[(0, 3), (17, 20)]],
    cluster_confidences=[[None, 0.97]],
)
COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_is_equal_and_its_spans_know_their_text(copier):
    assert copier(DOCUMENT) == DOCUMENT
    assert copier(DOCUMENT).clusters[0][1].text == "her"
    assert copier(DOCUMENT.edus[0]).text == "Ana left"
    assert copier(DOCUMENT.relations[0]).connective[0].text == "because"
    for layer in DOCUMENT.layers:
        assert copier(getattr(DOCUMENT, layer)) == getattr(DOCUMENT, layer)


@pytest.mark.parametrize("copier", COPIERS)
def test_a_node_gives_the_text_of_its_nucleus_and_its_satellite(copier):
    def node(nuclearity):
        nodes = [RstNode((0, 3), 1, nuclearity, "a"), RstNode((1, 3), 2, "NN", "b")]
        return copier(Document.from_edus([["Go", "if", "dry"]]).replace(rst=nodes).rst[0])

    assert (node("NS").nucleus.text, node("NS").satellite.text) == ("Go", "if dry")
    assert (node("SN").nucleus.text, node("SN").satellite.text) == ("if dry", "Go")
    assert ([each.text for each in node("NN").nuclei], node("NN").satellite) == (
        ["Go", "if dry"],
        None,
    )


def test_a_node_has_the_text_of_its_own_document_alone():
    other = DOCUMENT.replace(edus=[(0, 3), (4, 35)])
    assert (other.rst[0].nucleus.text, DOCUMENT.rst[0].nucleus.text) == ("Ana", "Ana left")
    with pytest.raises(DocumentError, match="no text"):
        assert TREE[0].nucleus


def test_asdict_gives_values_that_json_can_hold():
    whole = json.loads(json.dumps(dataclasses.asdict(DOCUMENT)))
    assert whole["relations"][0]["arg2"] == [[17, 35]]
    assert (whole["id"], whole["blocks"][0]["span"], whole["words"]) == ("trip", [0, 35], [])


def test_pandas_makes_a_table_of_any_layer():
    assert pandas.DataFrame(DOCUMENT.relations).arg1[0] == ((0, 8),)
    assert pandas.DataFrame(DOCUMENT.rst).relation[0] == "causal"
    assert pandas.DataFrame(DOCUMENT.blocks).kind[0] == "paragraph"
    assert list(pandas.DataFrame(DOCUMENT.edus).end) == [8, 35]
    assert list(pandas.DataFrame([DOCUMENT, DOCUMENT.replace(id="b")]).id) == ["trip", "b"]


def test_confidences_come_back_from_json():
    assert DOCUMENT.to_json()["cluster_confidences"] == [[None, 0.97]]
    assert from_json(json.loads(json.dumps(DOCUMENT.to_json()))) == DOCUMENT


@pytest.mark.parametrize("wrong", [[], [[None]], [[None, 1.5]], [[None, float("nan")]]])
def test_confidences_must_fit_the_clusters(wrong):
    with pytest.raises(DocumentError, match="confidence"):
        DOCUMENT.replace(cluster_confidences=wrong)


def test_confidences_go_with_the_clusters_that_they_describe():
    assert not DOCUMENT.replace(clusters=[[(0, 3), (21, 26)]]).has("cluster_confidences")
    assert DOCUMENT.only("edus").layers == ("edus",)
    assert DOCUMENT.replace(id="other").has("cluster_confidences")


def test_a_decoders_confidences_are_not_put_on_given_clusters():
    class Linker(Decoder):
        provides = ("clusters",)

        def __init__(self):
            pass

        def finish(self, document):
            return {"clusters": [[(0, 3), (21, 26)]], "cluster_confidences": [[None, 0.5]]}

    given = DOCUMENT.only("sentences", "edus", "clusters")
    assert analyse(given, Words(""), [], [Linker()]) == given
    bare = given.replace(clusters=None)
    assert analyse(bare, Words(""), [], [Linker()]).cluster_confidences == ((None, 0.5),)


def test_any_mapping_can_be_analysed():
    row = MappingProxyType({"id": 7, "text": "It broke.", "stars": 1})
    document = discourse_plugins.load()(row, layers=["edus"])
    assert (document.id, document.meta, len(document.edus)) == ("7", {"stars": 1}, 1)


def test_every_name_at_the_top_exists_and_is_documented():
    assert set(discourse_plugins.__all__) <= set(dir(discourse_plugins))
    assert all(getattr(discourse_plugins, name).__doc__ for name in discourse_plugins.__all__)
    assert not hasattr(discourse_plugins, "Documnet")


def test_the_names_at_the_top_load_no_heavy_library():
    script = (
        "import sys; from discourse_plugins import Document, read_documents, write_document;"
        "print(*{'numpy', 'onnxruntime', 'torch', 'spacy', 'typer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
