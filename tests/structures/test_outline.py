from dataclasses import replace

from discourse_plugins.structures.annotated_tree import Branch, Child
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_classes import coarsened, gum_class
from discourse_plugins.structures.tree import RstNode


def test_every_layer_is_printed():
    document = Document.from_edus([["Note"], ["Ana left early", "to catch her train."]], "note")
    document = document.replace(
        rst=[RstNode((1, 3), 2, "NS", "purpose", 0.97)],
        relations=[Relation("Implicit", ((6, 20),), ((21, 39),), "Contingency.Purpose", 0.4)],
        clusters=[[(6, 9), (30, 33)]],
    )
    assert str(document).splitlines() == [
        "note",
        "[1] Note",
        "2–3",
        "├─ N  [2] Ana left early",
        "└─ S purpose (97%)  [3] to catch her train.",
        "",
        "Relations",
        "  1. Implicit Contingency.Purpose (40%)",
        '     Arg1: "Ana left early"',
        '     Arg2: "to catch her train"',
        "",
        "Coreference",
        '  1. "Ana", "her"',
    ]


def test_the_annotated_tree_is_shown_until_the_tree_is_replaced():
    branch = Branch(tuple(Child((n, n + 1), True, "joint-list") for n in range(3)))
    document = Document.from_edus([["a", "b", "c"]]).replace(annotated_rst=[branch])
    assert str(document).count("N joint-list") == 3
    assert str(document.replace(rst=coarsened(document.rst, gum_class))) == str(document)
    relabelled = [replace(node, relation="other", fine_relation=None) for node in document.rst]
    assert "joint" not in str(document.replace(rst=relabelled))


def test_documents_with_no_tree():
    assert str(Document(" \n")) == "(no text)"
    assert str(Document("It\r\nrained.")) == "It rained."
    assert str(Document.from_edus([["Hello"]])) == "[1] Hello"


def test_control_characters_do_not_reach_the_terminal():
    assert str(Document.from_edus([["a\x1b[2J\ud800"]], "b\x07")) == "b\\x07\n[1] a\\x1b[2J\\ud800"


def test_a_chain_of_five_thousand_has_short_lines():
    size = 5000
    nodes = [RstNode((start, size), start + 1, "NS", "r") for start in range(size - 1)]
    lines = str(Document.from_edus([["unit"] * size]).replace(rst=nodes)).splitlines()
    assert (len(lines), lines[-1].strip()) == (2 * size - 1, "(depth 4999) S r  [5000] unit")
    assert max(map(len, lines)) < 120
