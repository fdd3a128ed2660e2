import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.dataset_readers.sentences import with_sentences
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import VISIBLE


def sentences(document):
    return [sentence.text for sentence in with_sentences(document).sentences]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Dr. Berg left. We stayed.", ["Dr. Berg left.", "We stayed."]),
        ("A title\n\nIt rained.", ["A title", "It rained."]),
        ("It rained\r\nall day.\r\nWe left.", ["It rained\r\nall day.", "We left."]),
        ("\ufeff  It rained.   We left. ", ["It rained.", "We left."]),
        ("A title\n\n\u200bIt rained. \u200b We left.", ["A title", "It rained.", "We left."]),
        (" \n", []),
    ],
)
def test_text_is_cut_at_full_stops_and_paragraphs(text, expected):
    assert sentences(Document(text)) == expected


def test_no_sentence_ends_inside_an_edu():
    document = Document.from_edus([["It rained. It poured,", "so we left.", "Ana stayed."]])
    assert sentences(document) == ["It rained. It poured, so we left.", "Ana stayed."]


def test_given_sentences_are_kept():
    assert sentences(Document("One. Two.", sentences=[(0, 9)])) == ["One. Two."]


@given(st.text('ab.!"  \n\r\ufeff😀'))
def test_sentences_hold_the_whole_text(text):
    assert VISIBLE.findall("".join(sentences(Document(text)))) == VISIBLE.findall(text)
