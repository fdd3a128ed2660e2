"""The blocks of a text that has no markup language."""

import random
import textwrap

import pytest

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.markup.reading import with_blocks
from discourse_plugins.structures.block import Block
from discourse_plugins.structures.document import Document

LONG = (
    "The council met on Monday to discuss the bridge. It has been closed since the flood, and "
    "nobody can say when it will open again."
)


def blocks(text, markup=None, kinds=None):
    found = with_blocks(Document(text, markup=markup)).blocks
    return [
        (block.speaker or block.kind, " ".join(block.span.text.split()))
        for block in found
        if kinds is None or block.kind in kinds
    ]


def names(text):
    return [name for name, _ in blocks(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("markers", ["* *", "- -", "• •", "1. 2.", "1) 2)", "a. b.", "(i) (ii)"])
def test_a_bullet_or_a_number_opens_an_item(markers, line_end):
    first, second = markers.split()
    lines = ["Do these:", f"{first} Close the windows.", f"{second} turn off the heating"]
    assert blocks(line_end.join(lines)) == [
        ("paragraph", lines[0]),
        ("list", " ".join(lines[1:])),
        ("item", lines[1]),
        ("item", lines[2]),
    ]


def test_a_capital_opens_an_item_only_in_a_series():
    assert names("A. Take the bus.\nB. Walk.") == ["list", "item", "item"]
    assert names("A. Lincoln spoke first.") == ["paragraph"]


def test_lists_nest_by_their_indent():
    text = "- fruit\n  - apples\n  - pears\n- bread\n\nThat is all."
    assert blocks(text, kinds=["list"]) == [
        ("list", "- fruit - apples - pears - bread"),
        ("list", "- apples - pears"),
    ]


def test_nesting_has_a_limit():
    def nested(depth):
        return "".join(f"{'  ' * level}- a\n" for level in range(depth))

    assert names(nested(50)).count("list") == 50
    with pytest.raises(FormatError, match="nested more than 100 deep"):
        blocks(nested(51))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Maya: I lost my wallet.\nOwen: I found it.", ["Maya", "Owen"]),
        ("Q: Why now?\n\nA: Because it rained.", ["Q", "A"]),
        ("[00:01] Dr. Lee: Hello\n[00:04] Bo (host): Welcome", ["Dr. Lee", "Bo"]),
        ("SPEAKER 1:\nGood morning.\n\nSPEAKER 2:\nHello.", ["SPEAKER 1", "SPEAKER 2"]),
        ("maya: i lost it\nowen: where?\nmaya: at home", ["maya", "owen", "maya"]),
        (f"Ana: {LONG}\nBo: {LONG}\nAna: {LONG}", ["Ana", "Bo", "Ana"]),
        ("Name: A sailor's diary\nGrade: B\nPages: 212", ["field"] * 3),
        ("host: north\nport: 80", ["field"] * 2),
        (f"Bridges: {LONG}\n\nTunnels: {LONG}", ["field"] * 2),
        (f"Strengths:\nI agree. {LONG}\n\nWeaknesses:\nI doubt it. {LONG}", ["paragraph"] * 4),
        ("Warning: the floor is wet.", ["paragraph"]),
    ],
)
def test_labels_open_turns_or_fields(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "lines",
    [
        [LONG, "The mayor did not come.", LONG],
        ["Bridge stays closed", LONG],
        ["Background", LONG, "What comes next", LONG],
    ],
)
def test_one_paragraph_a_line_reads_as_with_blank_lines(lines):
    assert blocks("\n".join(lines)) == [("paragraph", line) for line in lines]


def test_one_sentence_a_line_between_blank_lines_keeps_its_paragraphs():
    assert names("It rained all day.\nWe left.\n\nThe bus was very late.\nWe walked.") == [
        "paragraph",
        "paragraph",
    ]


@pytest.mark.parametrize("width", [50, 60, 72, 80, 100])
def test_hard_wrapping_changes_no_block_whatever_opens_a_line(width):
    generator = random.Random(width)
    fillers = ["the", "river", "rose", "over", "Monday", "and", "we", "left", "afterwards"]
    traps = ["-", "-", "–", "*", "1.", "2.", "12.", "(a)", "b)", "#", "Ana:", "note:", "A."]

    def sentence():
        pairs = (
            f"{generator.choice(traps)} " * (generator.random() < 0.15) + generator.choice(fillers)
            for _ in range(generator.randint(8, 25))
        )
        return f"Then the old mill {' '.join(pairs)}."

    for _ in range(60):
        paragraphs = [" ".join(sentence() for _ in range(3)) for _ in range(3)]
        wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
        assert blocks(wrapped) == [("paragraph", paragraph) for paragraph in paragraphs]


def test_wrapped_items_and_turns_are_whole():
    items = "\n".join(textwrap.fill(f"- {LONG}", 60, subsequent_indent="  ") for _ in range(2))
    assert blocks(items, kinds=["item", "paragraph"]) == [("item", f"- {LONG}")] * 2
    speakers = ["Ana", "Bo", "Ana"]
    turns = "\n".join(textwrap.fill(f"{name}: {LONG}", 60) for name in speakers)
    assert blocks(turns) == [(name, f"{name}: {LONG}") for name in speakers]


def test_plain_has_no_blocks_and_lines_has_one_a_line():
    text = "You need\n- a pan\n\n- and oil"
    assert not with_blocks(Document(text, markup="plain")).has("blocks")
    assert blocks(text, "lines") == [
        ("paragraph", line) for line in ("You need", "- a pan", "- and oil")
    ]


def test_given_blocks_are_kept():
    given = Document("- a\n- b", markup="markdown", blocks=[Block("heading", (0, 7), 2)])
    assert with_blocks(given) == given
