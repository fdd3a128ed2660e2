from random import Random

import pytest

from discourse_plugins.scoring.parseval import parseval_counts
from discourse_plugins.structures.annotated_tree import Branch, Child
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.structures.veins import heads
from discourse_plugins.viewer.comparison import compared_units
from discourse_plugins.viewer.layout import lay_out
from discourse_plugins.viewer.marked_text import marked_text, tinted
from discourse_plugins.viewer.page import comparison_html, to_html
from discourse_plugins.viewer.shown_text import ShownText


def flat(*children):
    branch = Branch(
        tuple(Child((n, n + 1), role == "N", name) for n, (role, name) in enumerate(children))
    )
    return Document.from_edus([["unit"] * len(children)]).replace(annotated_rst=[branch])


def test_two_satellites_point_at_one_nucleus_at_different_heights():
    _, _, near, far = lay_out(flat(("N", "span"), ("S", "cause"), ("S", "means")))
    assert (near.target, near.rise, far.target, far.rise) == (1, 0, 1, 1)


def test_a_satellite_of_several_nuclei_points_at_their_span():
    units = lay_out(flat(("S", "title"), ("N", "list"), ("N", "list"), ("N", "list")))
    assert units[units[1].target].span == (1, 4)
    assert [unit.caption for unit in units if unit.role == "member"] == ["list", "", ""]


@pytest.mark.parametrize("seed", range(20))
def test_the_marked_nodes_are_those_that_parseval_misses(random_forest, seed):
    random = Random(seed)
    gold, predicted = random_forest(random, 7), random_forest(random, 7, joins=random.randint(4, 6))
    counts = parseval_counts(gold, predicted)
    for side, units in zip(("gold", "predicted"), compared_units(gold, predicted), strict=True):
        missed = counts["parseval", "full", side] - counts["parseval", "full", "matched"]
        assert sum(bool(unit.difference and unit.label) for unit in units) == missed


def test_fine_names_agree_with_their_classes_only_when_asked():
    gold = flat(("N", "span"), ("S", "causal-result"))
    predicted = Document.from_edus([["unit"], ["unit"]]).replace(
        rst=[RstNode((0, 2), 1, "NS", "Causal")]
    )
    assert any(unit.differs for unit in compared_units(gold, predicted)[0])
    assert not any(unit.differs for unit in compared_units(gold, predicted, "gum")[0])


def test_nothing_to_count_is_no_score_of_zero():
    hello = Document.from_edus([["Hello"]]).replace(rst=[], relations=[], clusters=[])
    html = comparison_html([hello], [hello])
    assert "<b>100.0</b>" in html
    assert "<b>0.0</b>" not in html


def test_the_pieces_spell_the_text_and_the_shorter_of_two_relations_is_tinted():
    text = "  We  met 😀.\r\n\r\nShe\u00a0left, waving. "
    met, left, waving = (2, 12), (16, 24), (26, 32)
    document = Document(
        text,
        edus=[met, left, waving],
        relations=[
            Relation("Implicit", (met,), ((16, 32),)),
            Relation("Implicit", (left,), (waving,)),
        ],
        clusters=[[(2, 9)], [(6, 11)]],
    )
    paragraphs = list(marked_text(document, ShownText(document)))
    by_paragraph = [[piece for run in one.runs for piece in run.pieces] for one in paragraphs]
    spelt = ["".join(piece.text for piece in pieces) for pieces in by_paragraph]
    assert spelt == ["We  met 😀.", "She\u00a0left, waving."]
    pieces = [piece for pieces in by_paragraph for piece in pieces]
    assert [(piece.argument, piece.text) for piece in pieces if piece.argument] == [
        ("arg1", "She\u00a0left"),
        ("arg2", "waving"),
    ]
    assert paragraphs[0].gap == "\r\n\r\n"


def test_a_relation_with_a_connective_or_between_sentences_is_not_tinted():
    relations = [
        Relation("Explicit", ((0, 7),), ((11, 20),), connective=((8, 10),)),
        Relation("Implicit", ((22, 29),), ((31, 38),)),
        Relation("Implicit", ((31, 38),), ((40, 47),)),
    ]
    text = "We left as it rained. We ran,  waving.  We sat."
    document = Document(text, sentences=[(0, 21), (22, 38), (40, 47)], relations=relations)
    assert list(tinted(document)) == [1]


def test_the_most_nuclear_units_are_nuclei_all_the_way_up(orchard):
    central = sorted(unit.span[0] for unit in lay_out(orchard) if unit.central and unit.size == 1)
    assert central == list(heads(orchard.rst, 12)[0, 12]) == [0, 11]


def test_a_fine_label_is_drawn_except_in_the_tree_that_is_scored():
    node = RstNode((0, 2), 1, "NS", "causal", fine_relation="causal-cause")
    document = Document.from_edus([["We left", "as it rained."]]).replace(rst=[node])
    assert lay_out(document)[2].caption == "causal-cause"
    assert lay_out(document, binary=True)[2].caption == "causal"


@pytest.mark.parametrize("shape", ["one node", "left", "right"])
def test_the_page_grows_in_proportion_to_the_tree(shape):
    def page_size(size):
        document = Document.from_edus([["unit"] * size])
        if shape == "one node":
            return len(to_html(flat(("N", "span"), *[("S", "cause")] * (size - 1))))
        if shape == "left":
            nodes = [RstNode((0, end), end - 1, "SN", "cause") for end in range(2, size + 1)]
        else:
            nodes = [RstNode((start, size), start + 1, "NS", "cause") for start in range(size - 1)]
        return len(to_html(document.replace(rst=nodes)))

    small, middle, large = map(page_size, (200, 400, 600))
    assert large - middle < 1.05 * (middle - small)
