"""Trees scored by level and with fine labels, on cases worked out by hand."""

from dataclasses import replace

import pytest

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.rs3 import read_rs3
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.scoring.report_tables import report_tables
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.fine_labels import with_fine_labels
from discourse_plugins.structures.tree import RstNode
from tests.cli.commands import run

TEXT = Document.from_edus([["We left", "as it rained.", "Bo stayed."], ["The end."]], "story")
SENTENCES = [(0, 21), (22, 32), (34, 42)]


def parsed(*nodes):
    rst = [
        RstNode((start, end), split, nuclearity, name.split("-")[0], fine_relation=name)
        for start, split, end, nuclearity, name in nodes
    ]
    return TEXT.replace(rst=rst)


GOLD = parsed(
    (0, 3, 4, "NN", "joint-other"),
    (0, 2, 3, "NN", "adversative-contrast"),
    (0, 1, 2, "NS", "causal-cause"),
)
GUESS = parsed(
    (0, 2, 4, "NN", "joint-other"),
    (0, 1, 2, "NS", "causal-result"),
    (2, 3, 4, "NN", "joint-list"),
)


def test_fine_labels_are_scored_beside_the_classes():
    report = score_documents([GOLD], [GUESS])
    assert report["parseval"]["full"] == pytest.approx(200 / 3)
    assert report["parseval_fine"]["full"] == pytest.approx(100 / 3)
    assert "Original Parseval with fine labels, F1" in [t.title for t in report_tables(report)]


def test_a_tree_file_has_its_fine_labels_as_its_relations():
    gold = read_rs3(write_document(with_fine_labels(GOLD), "rs3"))
    report, wanted = (score_documents([one], [GUESS], classes="gum") for one in (gold, GOLD))
    assert [report[key] for key in ("parseval", "parseval_fine")] == [
        wanted[key] for key in ("parseval", "parseval_fine")
    ]


def test_a_side_without_fine_labels_gives_no_such_figure():
    coarse = GUESS.replace(rst=[replace(node, fine_relation=None) for node in GUESS.rst])
    assert "parseval_fine" not in score_documents([GOLD], [coarse])


@pytest.mark.parametrize("side", [0, 1])
def test_levels_go_by_the_sentences_of_either_side(side):
    sides = [GOLD, GUESS]
    assert "parseval_by_level" not in score_documents([GOLD], [GUESS])
    sides[side] = sides[side].replace(sentences=SENTENCES)
    report = score_documents(sides[:1], sides[1:], intervals=True)
    levels = report["parseval_by_level"]
    assert {name: (row["gold"], row["predicted"], row["full"]) for name, row in levels.items()} == {
        "inside_sentences": (1, 1, 100),
        "inside_paragraphs": (1, 0, 0),
        "above_paragraphs": (1, 2, pytest.approx(200 / 3)),
    }
    assert report["intervals"]["parseval_by_level"]["inside_sentences"]["full"] == [100, 100]


def test_a_label_with_no_class_is_reported_with_its_file_and_node(tmp_path):
    stray = GOLD.replace(rst=[*GOLD.rst[:2], RstNode((0, 2), 1, "NS", "whim")])
    for name, document in ("a", GOLD), ("b", stray):
        (tmp_path / f"{name}.dis").write_text(write_document(document, "dis"))
    with pytest.raises(FormatError, match=r"b\.dis.*EDUs 1.2.*whim"):
        run("score", str(tmp_path), str(tmp_path), "--classes", "gum")
