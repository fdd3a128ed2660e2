import json
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.formats.conll import read_conll
from discourse_plugins.formats.dis import read_dis
from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.formats.pdtb import read_pdtb
from discourse_plugins.formats.rs3 import read_rs3
from discourse_plugins.formats.rsd import read_rsd
from discourse_plugins.formats.text import to_bytes
from discourse_plugins.structures.annotated_tree import Branch, Child, DeclaredRelation
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import VISIBLE, Span
from discourse_plugins.structures.tree import RstNode

TREE_READERS = {"rs3": read_rs3, "dis": read_dis, "rsd": read_rsd}
tree_formats = pytest.mark.parametrize("format", TREE_READERS)

AWKWARD = [
    "<script>",
    "&",
    "&amp;",
    "_!",
    "|",
    "(",
    ")",
    "#####",
    '"',
    "]]>",
    "//TT_ERR",
    "😀",
    "_",
]
HOSTILE = [*AWKWARD, "\t", "\n", "\r\n", "\r", "\x00", "\x1f", "\x85", "\ud800", "\ufeff", "\u2029"]
HOSTILE += ["<P>", "_!)", "_!) ) ( Nucleus (leaf 9)", "_!) (rel2par", "#end document", " ", "a"]
HOSTILE += ["\u200b"]
# How a note starts, and a substitution that hides the change that it names, and no other.
NOTED_CHANGES = [
    ("<P> in the text is written as <P >", "<P >", "<P>"),
    ("_! is written as _ !", "_ !", "_!"),
    ("tabs are written as spaces", "\t", " "),
    ("left out: paragraph breaks", "\n\n", " "),
    ("left out: the text's exact spacing", r"[\s\u200b\ufeff]", ""),
]
awkward_edus = st.lists(st.sampled_from([*AWKWARD, "e\u0301", "a\u00a0b"]), min_size=1, max_size=4)
hostile_texts = st.lists(st.sampled_from(HOSTILE), max_size=8).map("".join)
# `contrast` serves as both kinds, as it does in some corpora.
satellite_names = st.sampled_from(["cause", "contrast", 'A & "b"'])
multinuclear_names = st.sampled_from(["list", "contrast"])


@st.composite
def forests(draw, edu_count):
    def cut(start, end, least):
        if end - start == 1:
            return [(start, end)]
        cuts = draw(st.sets(st.integers(start + 1, end - 1), min_size=least, max_size=3))
        return list(pairwise([start, *sorted(cuts), end]))

    branches, spans = [], cut(0, edu_count, 0)[::-1]
    while spans:
        if len(parts := cut(*spans.pop(), 1)) > 1:
            if nucleus := draw(st.none() | st.sampled_from(parts)):
                names = ["span" if part == nucleus else draw(satellite_names) for part in parts]
            else:
                names = [draw(multinuclear_names)] * len(parts)
            roles = [nucleus in (None, part) for part in parts]
            branches.append(Branch(tuple(map(Child, parts, roles, names))))
            spans += reversed(parts)
    return branches


@st.composite
def tree_documents(draw, edus, paragraphs):
    texts = draw(st.lists(st.lists(edus, min_size=1, max_size=9), min_size=1, max_size=paragraphs))
    document = Document.from_edus(texts, "d")
    return document.replace(annotated_rst=draw(forests(len(document.edus))))


def written(document, format, notes=None):
    text = write_document(document, format, (notes if notes is not None else []).append)
    return to_bytes(text).decode()


@tree_formats
@given(data=st.data())
def test_trees_and_awkward_text_come_back_whole(format, data):
    document = data.draw(tree_documents(awkward_edus.map(" ".join), 1 if format == "rsd" else 3))
    notes = []
    back = TREE_READERS[format](written(document, format, notes), "d")
    assert back.replace(inventory=None) == document
    assert notes == []


@tree_formats
@given(document=tree_documents(hostile_texts.filter(VISIBLE.search), 2))
def test_any_text_keeps_its_tree_and_a_note_names_any_change(format, document):
    notes = []
    back = TREE_READERS[format](written(document, format, notes))
    assert (len(back.edus), back.annotated_rst) == (len(document.edus), document.annotated_rst)
    text, wanted = back.text, document.text
    if "control characters are written as U+FFFD" in notes:
        text, wanted = (re.sub("[\x00\x1f\ud800\ufffd]", "", each) for each in (text, wanted))
    for note, original, changed in NOTED_CHANGES:
        if any(each.startswith(note) for each in notes):
            text, wanted = (re.sub(original, changed, each) for each in (text, wanted))
    assert text == wanted


@given(tree_documents(hostile_texts.filter(VISIBLE.search), 2))
def test_json_keeps_any_text_on_one_line(document):
    (line,) = written(document, "json").splitlines()
    assert from_json(json.loads(line)) == document


@st.composite
def texts_with_spans(draw):
    pieces = draw(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=8))
    words = Document.from_edus([[f"w{piece}w" for piece in pieces]])
    pairs = st.lists(st.sampled_from(words.edus), min_size=2, max_size=2).map(sorted)
    spans = pairs.map(lambda pair: Span(pair[0].start, pair[1].end))
    return words.text, draw(st.lists(st.lists(spans, min_size=1, max_size=4), max_size=3))


@given(texts_with_spans())
def test_pdtb_arguments_slice_the_same_text(case):
    text, groups = case
    relations = [Relation("Implicit", spans[:1], spans[1:], "Expansion.Manner") for spans in groups]
    document = Document(text, relations=relations)
    back = read_pdtb(written(document, "pdtb"), text)

    def arguments(document):
        return [[[s.text for s in arg] for arg in (r.arg1, r.arg2)] for r in document.relations]

    assert arguments(back) == [
        [[part.replace("\r\n", "\n") for part in arg] for arg in both]
        for both in arguments(document)
    ]


@given(texts_with_spans())
def test_conll_keeps_every_mention_that_brackets_can_hold(case):
    text, clusters = case
    document, notes = Document(text, "d", clusters=clusters), []
    (back,) = read_conll(written(document, "conll", notes))

    def mentions(document):
        def solid(text):
            return sum(not character.isspace() for character in text)

        return sorted(
            sorted((solid(document.text[:start]), solid(document.text[:end])) for start, end in c)
            for c in document.clusters
        )

    crossing = any(a[0] < b[0] < a[1] < b[1] for c in clusters for a in c for b in c)
    if mentions(back) != mentions(document):
        assert crossing
        assert "left out: a mention that crosses another of its entity" in notes


@tree_formats
@pytest.mark.parametrize("edus", [[], ["Hello"], ["It rained.", "Two"]])
def test_documents_with_no_inner_node(format, edus):
    document = Document.from_edus([edus]).replace(rst=[])
    back = TREE_READERS[format](written(document, format))
    assert back.only("edus", "rst") == document


@tree_formats
def test_a_satellite_between_nuclei_keeps_the_binary_tree(format):
    children = (
        Child((0, 1), True, "list"),
        Child((1, 2), False, "cause"),
        Child((2, 3), True, "list"),
    )
    document = Document.from_edus(["abc"]).replace(annotated_rst=[Branch(children)])
    assert TREE_READERS[format](written(document, format)).rst == document.rst


@tree_formats
def test_a_changed_tree_overrules_the_annotated_one(format):
    branch = Branch((Child((0, 1), True, "span"), Child((1, 2), False, "old")))
    document = Document.from_edus(["ab"]).replace(
        annotated_rst=[branch], rst=[RstNode((0, 2), 1, "SN", "new", 0.5)]
    )
    notes = []
    back = TREE_READERS[format](written(document, format, notes))
    assert back.rst == (RstNode((0, 2), 1, "SN", "new"),)
    assert notes == ["left out: confidences", "left out: annotated_rst, which differs from rst"]


@tree_formats
def test_a_text_with_no_edus_is_written_by_sentence(format):
    document, notes = Document("It rained. We left.", sentences=[(0, 10), (11, 19)]), []
    assert TREE_READERS[format](written(document, format, notes)).edus == document.sentences
    assert "there are no EDUs, so each sentence is written as one" in notes


@pytest.mark.parametrize("format", [*TREE_READERS, "conll"])
@given(text=hostile_texts)
def test_any_plain_text_can_be_written_and_read(format, text):
    file = written(Document(text), format)
    back = next(read_conll(file)) if format == "conll" else TREE_READERS[format](file)
    assert bool(back.text) == bool(VISIBLE.search(text))


def test_the_rs3_header_has_the_inventory_and_both_kinds():
    document = Document.from_edus([["Hello"]]).replace(inventory=[DeclaredRelation("cause", False)])
    assert read_rs3(written(document, "rs3")).inventory == (
        DeclaredRelation("cause", False),
        DeclaredRelation("joint", True),
    )


def test_conll_cuts_words_at_mention_and_sentence_edges():
    document = Document(
        "Ana's\tdog.It\nran", "a/b-part002", sentences=[(0, 10), (10, 16)], clusters=[[(0, 3)]]
    )
    text = written(document, "conll")
    (back,) = read_conll(text)
    assert text.startswith("#begin document (a/b); part 002\n")
    assert back.id == document.id
    assert [sentence.text for sentence in back.sentences] == ["Ana 's dog.", "It ran"]
    assert back.clusters[0][0].text == "Ana"
