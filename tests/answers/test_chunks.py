import random
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins import Document, RstNode
from discourse_plugins.answers.cuts import possible_cuts
from tests.answers.marked import marked


def with_sentences(document, splits=()):
    """Each sentence is one EDU. `splits` has the tree's nodes as (first, split, end)."""
    spans = [match.span() for match in re.finditer(r"[^\s.][^.\n]*\.?", document.text)]
    nodes = [RstNode((first, end), split, "NS", "elaboration") for first, split, end in splits]
    return document.replace(sentences=spans, edus=spans, rst=nodes)


def texts(document, max_words, **options):
    return [chunk["text"] for chunk in document.chunks(max_words, **options)]


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_the_cut_follows_the_tree(gap):
    document = Document(gap.join(["Ana came.", "Bo sat.", "Cy ate.", "Di left."]))
    early = with_sentences(document, [(0, 1, 4), (1, 2, 4), (2, 3, 4)])
    middle = with_sentences(document, [(0, 2, 4), (0, 1, 2), (2, 3, 4)])
    late = with_sentences(document, [(0, 3, 4), (0, 2, 3), (0, 1, 2)])
    assert [texts(each, 6)[1][:2] for each in (early, middle, late)] == ["Bo", "Cy", "Di"]


def test_a_cut_that_parts_a_satellite_from_its_nucleus_costs_more():
    document, words = with_sentences(Document("Go. Run.")), [(0, 3), (4, 8)]
    joint, parted = (
        possible_cuts(document.replace(rst=[RstNode((0, 2), 1, kind, "a")]), words, 1)[1].cost
        for kind in ("NN", "NS")
    )
    assert joint < parted


def test_only_a_sentence_that_is_too_long_is_cut_and_then_between_its_edus():
    text = "We left. We ran home early because it rained. It stopped."
    edus = [(0, 8), (9, 26), (27, 45), (46, 57)]
    document = Document(text, edus=edus, sentences=[(0, 8), (9, 45), (46, 57)])
    assert texts(document, 7) == ["We left.", text[9:45], "It stopped."]
    assert texts(document, 6) == [text[:26], text[27:]]


def test_a_cut_between_paragraphs_keeps_a_pronoun_with_its_antecedent():
    text = "It rained.\n\n{1 Greta} came.\n\n{1 She} sat.\n\nWe ate."
    document = with_sentences(marked(text))
    assert texts(document, 4) == ["It rained.", "Greta came.\n\nShe sat.", "We ate."]
    assert len(texts(document.replace(clusters=None), 4)) == 2


GUIDE = """# Guide

## Install *it*

- Get the file.
- Run the script.

## Remove

Delete the folder. Then log out.
"""


def test_a_chunk_carries_its_headings_and_none_ends_with_one():
    chunks = Document(GUIDE, "g", markup="markdown", meta={"v": 2}).chunks(9)
    assert [(each["text"], each["headings"]) for each in chunks] == [
        ("# Guide\n\n## Install *it*\n\n- Get the file.", ["Guide", "Install it"]),
        ("- Run the script.", ["Guide", "Install it"]),
        ("## Remove\n\nDelete the folder. Then log out.", ["Guide", "Remove"]),
    ]
    assert chunks[1] | {"text": "", "headings": []} == {
        **{"id": "g#2", "document": "g", "span": [42, 59]},
        **{"text": "", "headings": [], "meta": {"v": 2}},
    }


def test_a_line_that_introduces_code_stays_with_it():
    text = "It works.\n\nRun this:\n\n    make all\n\nThat's it."
    assert texts(Document(text, markup="markdown"), 4)[1] == "Run this:\n\n    make all"


def test_a_chunk_of_a_transcript_names_its_speakers():
    text = "Maya: I rang you twice. You were not in.\nOwen: Sorry.\nMaya: Fine."
    chunks = with_sentences(Document(text)).chunks(5)
    assert [each["speakers"] for each in chunks] == [["Maya"], ["Maya"], ["Owen", "Maya"]]


def test_headings_in_a_plain_text_lose_their_marks():
    assert Document(GUIDE).chunks(9)[-1]["headings"] == ["Guide", "Remove"]


def test_a_chunk_of_html_is_the_text_that_it_shows():
    page = "<script>a b c</script><h1>Tea</h1><p>{1 Bo &amp; Cy} came.</p><p>{1 They} sat.</p>"
    chunks = marked(page, markup="html").chunks(5, resolve=True)
    assert [each["text"] for each in chunks] == ["Tea\n\nBo & Cy came.", "Bo & Cy sat."]
    assert [each["headings"] for each in chunks] == [["Tea"], ["Tea"]]


def test_a_long_code_block_is_cut_between_its_lines():
    code = "```\n" + "total += price * count\n" * 20 + "```"
    document = Document(code, markup="markdown", edus=[(0, len(code))], sentences=[(0, len(code))])
    found = texts(document, 12)
    assert "\n".join(found) == code
    assert max(len(text.split()) for text in found) <= 12


def test_a_pronoun_is_replaced_only_where_its_chain_starts_in_an_earlier_chunk():
    text = "{1 Greta Lund} said that {1 she} came.\n\n{1 Her} van broke. {2 Bo} knew {2 he} erred."
    document = with_sentences(marked(text))
    assert texts(document, 8, resolve=True) == [
        "Greta Lund said that she came.",
        "Greta Lund's van broke. Bo knew he erred.",
    ]
    assert texts(document, 7)[1] == "Her van broke. Bo knew he erred."
    assert len(texts(document, 7, resolve=True)) == 3
    unsure = document.replace(cluster_confidences=[[None, 0.9, 0.3], [None, 0.9]])
    assert texts(unsure, 8, resolve=True) == texts(document, 8)


def test_a_blank_text_has_no_chunks_and_a_limit_must_be_positive():
    assert Document(" \n").chunks(5) == []
    with pytest.raises(ValueError, match="at least 1"):
        Document("Hello").chunks(0)


def test_a_chain_of_thousands_of_edus_is_cut_evenly():
    count = 3000
    document = with_sentences(
        Document("We sat. " * count), [(n, n + 1, count) for n in range(2999)]
    )
    assert len(document.chunks(100)) == 60


@given(st.integers(), st.integers(1, 30), st.booleans())
def test_chunks_cover_the_text_within_the_limit(seed, max_words, resolve):
    draw = random.Random(seed)
    text = "{1 Ana Maria Silva} came."
    for _ in range(draw.randrange(30)):
        text += draw.choice([" ", " ", "\n\n", "\n\n# Title\n\n", "\n\n- "])
        text += " ".join(draw.choices(["we", "sat", "{1 she}"], k=draw.randint(1, 12))) + "."
    document = with_sentences(marked(text, markup="markdown"))
    chunks = document.chunks(max_words, resolve=resolve)
    slices = [document.text[slice(*each["span"])] for each in chunks]
    sizes = [len(each["text"].split()) for each in chunks]
    assert " ".join(slices).split() == document.text.split()
    assert max(sizes) <= max_words
    assert max_words < 5 or not any(each.endswith(("Title", "#")) for each in slices) or resolve
    if not resolve:
        assert slices == [each["text"] for each in chunks]
        assert all(left + right > max_words for left, right in pairwise(sizes))
    elif max_words >= 3:
        assert not any("she" in each["text"] for each in chunks[1:])
