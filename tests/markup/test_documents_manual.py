"""docs/documents.md is true, and the benchmarks behind its figures measure what they say."""

import importlib
import re

import pytest

from discourse_plugins.formats.markup.aligned import AlignedText
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.structures.block import BLOCK_KINDS, MARKUPS, Block
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import RstNode
from tests.conftest import ROOT
from tests.manual import code_blocks

MANUAL = (ROOT / "docs" / "documents.md").read_text("utf-8")


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module


def test_the_example_runs_and_the_tables_name_every_markup_and_kind():
    exec(code_blocks(MANUAL, "python"), {})
    first_cells = " ".join(re.findall(r"^\|([^|]*)", MANUAL, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == {*MARKUPS, *BLOCK_KINDS}


def test_a_document_written_as_markdown_reads_back_with_its_words_and_blocks(benchmark_module):
    text = "Tea\n\n1. *Boil*\n\nslowly\n\nPour\n\n# Sip\n\nAh"
    spans = [("heading", 0, 3), ("list", 5, 28), ("item", 5, 22), ("item", 24, 28)]
    spans += [("list", 30, 35), ("item", 30, 35), ("quotation", 37, 39)]
    gold = Document(text, blocks=[Block(kind, span) for kind, *span in spans])
    pieces = benchmark_module("gum_markdown").markdown_pieces(gold, BLOCK_KINDS)
    read = Prose(Document(AlignedText(pieces).text, markup="markdown")).document
    assert read.text.strip() == text
    assert [(each.kind, *each.span) for each in read.blocks if each.kind != "paragraph"] == spans


@pytest.mark.parametrize(
    ("nodes", "is_met"),
    [([(0, 2, 4), (0, 1, 2), (2, 3, 4)], True), ([(0, 1, 4), (1, 2, 4), (2, 3, 4)], False)],
)
def test_a_section_that_is_no_subtree_is_noticed(benchmark_module, nodes, is_met):
    tree = [RstNode((start, end), split, "NN", "joint") for start, split, end in nodes]
    document = Document("# A\nb\n# C\nd", edus=[(2, 3), (4, 5), (8, 9), (10, 11)], rst=tree)
    outcomes = benchmark_module("markdown_structure").outcomes(document)
    assert [holds for _, holds in outcomes] == [is_met, True]
