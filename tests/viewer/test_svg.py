from dataclasses import replace
from xml.etree import ElementTree

import pytest

from discourse_plugins.errors import InputError
from discourse_plugins.formats.corpora.gum import read_gum
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.viewer.svg import to_svg


def labels(svg):
    return ElementTree.fromstring(svg).findall("{*}text")


def words(svg):
    return [label.text for label in labels(svg)]


def assert_whole(document):
    written = "".join("".join(words(to_svg(document))).split())
    assert all("".join(edu.text.split()) in written for edu in document.edus)


def test_every_edu_and_relation_is_written(orchard):
    assert_whole(orchard)
    assert {node.relation for node in orchard.rst} <= set(words(to_svg(orchard)))


def test_gum_is_drawn_whole_with_its_fine_names(gum):
    document = next(read_gum(gum / "dev", layers=["rst", "annotated_rst"]))
    assert_whole(document)
    assert "elaboration-additional" in words(to_svg(document))


def test_markup_stays_text(marked_up, markup):
    svg = to_svg(marked_up)
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "rect", "path", "text"}
    assert markup in words(svg)
    assert_whole(marked_up)


def test_characters_that_xml_forbids_are_replaced():
    assert words(to_svg(Document.from_edus([["a\x00b\ud800"]]))) == ["1", "a\ufffdb\ufffd"]


@pytest.mark.parametrize("edus", [[], ["Hello"], ["A title", "x" * 5000, "下雨了，" * 30]])
def test_empty_one_edu_and_unattached_documents(edus):
    document = Document.from_edus([edus])
    assert_whole(document)
    assert int(ElementTree.fromstring(to_svg(document)).get("width")) < 700


def test_right_to_left_text_starts_on_the_right():
    first, _, second, _ = labels(to_svg(Document.from_edus([["שלום", "עולם"]])))
    assert int(first.get("x")) > int(second.get("x"))


def test_hebrew_inside_english_leaves_the_tree_running_from_the_left():
    document = Document.from_edus([["The sign said", "ברוכים הבאים לעיר העתיקה שלנו"]])
    first, second = (label for label in labels(to_svg(document)) if label.text in ("1", "2"))
    assert int(first.get("x")) < int(second.get("x"))


def test_markdown_is_drawn_as_it_shows():
    document = Document("# A **trip**", markup="markdown", edus=[(0, 12)])
    assert words(to_svg(document)) == ["1", "A trip"]


def test_a_chain_of_five_thousand(chain):
    assert words(to_svg(chain)).count("elaboration") == 4999


def test_a_span_keeps_its_numbers_and_only_its_own_links(orchard):
    assert words(to_svg(orchard, span=(2, 4)))[:2] == ["3–4", "3"]
    assert {"purpose", "adversative"} & set(words(to_svg(orchard, span=(2, 4)))) == {"purpose"}
    with pytest.raises(InputError, match="has 12 EDUs"):
        to_svg(orchard, span=(2, 13))


def test_a_comparison_marks_differences_and_doubts_in_words(orchard):
    nodes = [
        replace(node, relation="mode", confidence=0.2) if node.span == (2, 4) else node
        for node in orchard.rst
    ]
    written = words(to_svg(orchard, orchard.replace(rst=nodes)))
    assert [word for word in written if "≠" in word] == ["≠ purpose", "≠ mode 20%"]


def test_a_compared_span_is_the_same_text_on_both_sides():
    gold = Document.from_edus([["a", "b", "c"]]).replace(rst=[RstNode((0, 2), 1, "NN", "list")])
    predicted = Document.from_edus([["a b", "c"]])
    written = words(to_svg(gold, predicted, span=(2, 3)))
    assert written == ["Gold", "3", "c", "Predicted", "2", "c"]


def test_a_text_with_no_edus_is_refused():
    with pytest.raises(InputError, match="no EDUs"):
        to_svg(Document("It rained."))
