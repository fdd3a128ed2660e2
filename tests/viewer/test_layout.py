from random import Random

import pytest

from discourse_plugins.scoring.parseval import parseval_counts
from discourse_plugins.structures.annotated_tree import Branch, Child
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from discourse_plugins.viewer.comparison import compared_units
from discourse_plugins.viewer.layout import lay_out
from discourse_plugins.viewer.marked_text import marked_text
from discourse_plugins.viewer.page import comparison_html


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
    pieces = [piece for _, run in marked_text(document) for piece in run]
    assert "".join(piece.text for piece in pieces) == text
    assert [(piece.argument, piece.text) for piece in pieces if piece.argument] == [
        ("arg1", "She\u00a0left"),
        ("arg2", "waving"),
    ]
    assert [piece.text for piece in pieces if piece.ends_paragraph] == ["\r\n\r\n"]
