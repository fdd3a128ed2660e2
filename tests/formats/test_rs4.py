from xml.etree import ElementTree

import pytest

from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.formats.rs3 import read_rs3
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode

RS4 = """<rst><header><relations><rel name="cause" type="rst"/><rel name="list" type="multinuc"/>
</relations></header><body>
<segment id="a" parent="g" relname="list">We ate</segment>
<segment id="b" parent="g" relname="list">and then slept</segment>
<segment id="c" parent="g" relname="cause">as it rained .</segment>
<group id="g" type="multinuc"/>
<secedges><secedge id="b-a" source="b" target="a" relname="sequence"/></secedges>
<signals><signal source="c" type="dm" subtype="dm" tokens="6" status="gold"/>
<signal source="b-a" type="orphan" subtype="orphan" tokens="4"/>
<signal source="b" type="graphical" subtype="layout" tokens=""/></signals></body></rst>"""


def marked(xml):
    """Each signal's relation and words, as another XML parser finds them."""
    root = ElementTree.fromstring(xml)
    tokens = " ".join(segment.text for segment in root.iter("segment")).split(" ")
    relations = {each.get("id"): each.get("relname") for each in root.iter()}
    return [
        (
            relations[signal.get("source")],
            [tokens[int(number) - 1] for number in signal.get("tokens").split(",") if number],
        )
        for signal in root.iter("signal")
    ]


def explicit(text, connective, arg1, arg2):
    def spans(*parts):
        return [(text.index(part), text.index(part) + len(part)) for part in parts]

    return Relation("Explicit", spans(arg1), spans(arg2), "A.B", connective=spans(*connective))


def test_signals_and_secondary_edges_are_read():
    document = read_rs3(RS4)
    (edge,) = document.secondary_edges
    assert (edge.source.text, edge.target.text) == ("and then slept", "We ate")
    first, second, third = document.signals
    assert (first.source.text, first.tokens[0].text, first.status) == (
        "as it rained .",
        "as",
        "gold",
    )
    assert (second.source, second.target, third.tokens) == (edge.source, edge.target, ())


def test_they_survive_json_and_writing():
    document = read_rs3(RS4)
    written = write_document(from_json(to_json(document)), "rs4")
    assert marked(written) == marked(RS4)
    assert read_rs3(written).replace(inventory=None) == document.replace(inventory=None)


@pytest.mark.parametrize(
    ("old", "new"), [('"6"', '"99"'), ('"6"', '"x"'), ('source="c"', 'source="z"')]
)
def test_a_broken_signal_costs_only_itself(old, new):
    notes = []
    assert read_rs3(RS4.replace(old, new), note=notes.append).signals == read_rs3(RS4).signals[1:]
    assert notes == ["left out: a signal whose source or token is missing"]


def test_a_signal_is_left_out_where_a_new_tree_lacks_its_node():
    document, notes = (
        read_rs3(
            RS4.replace('source="c"', 'source="g"').replace(
                '"g" relname="cause"', '"b" relname="cause"'
            )
        ),
        [],
    )
    document = document.replace(annotated_rst=None, rst=[RstNode((1, 3), 2, "NS", "cause")])
    write_document(document, "rs4", notes.append)
    assert "left out: a signal whose source is no node of the tree" in notes


def test_connectives_become_signals_of_the_relation_that_joins_their_arguments():
    edus = ["If it rains,", "then we stay.", "However, Bo goes", "(because he must) and sings."]
    tree = [
        RstNode((0, 4), 2, "NN", "adversative"),
        RstNode((0, 2), 1, "SN", "contingency"),
        RstNode((2, 4), 3, "NS", "causal"),
    ]
    document, notes = Document.from_edus([edus]), []
    relations = [
        explicit(document.text, ["If", "then"], "we stay", "it rains"),
        explicit(document.text, ["However"], "we stay", "Bo goes"),
        explicit(document.text, ["because"], "Bo goes", "he must"),
        explicit(document.text, ["and"], "he must", "sings"),
    ]
    written = write_document(document.replace(rst=tree, relations=relations), "rs4", notes.append)
    assert marked(written) == [
        ("contingency", ["If", "then"]),
        ("adversative", ["However"]),
        ("causal", ["because"]),
    ]
    assert {signal.type for signal in read_rs3(written).signals} == {"dm"}
    assert "left out: a connective whose arguments no relation of the tree joins" in notes


def test_tokens_are_counted_without_markup():
    text = "We **left** early *because* it rained."
    document = Document(
        text,
        markup="markdown",
        edus=[(0, 17), (18, 38)],
        rst=[RstNode((0, 2), 1, "NS", "causal")],
        relations=[explicit(text, ["because"], "early", "it rained")],
    )
    assert marked(write_document(document, "rs4")) == [("causal", ["because"])]
