import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import discourse_plugins
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import INVISIBLE, VISIBLE

TEXT = "Zoë's office was flooded,\nso she filed a claim.\n\nIt didn't help her."
SPELLINGS = [
    unicodedata.normalize("NFD", TEXT),
    TEXT.replace("'", "\u02bc"),
    TEXT.replace("'", "’"),
    TEXT.replace("ffi", "ﬃ").replace("fl", "ﬂ").replace("fi", "ﬁ"),
    *(TEXT.replace("he", f"h{mark}e{mark}") for mark in "\u200b\u200e\u00ad\u2060\u200d\ufeff"),
    TEXT.replace("\n\n", "\n\u200f\n"),
    *(TEXT.replace("\n", end) for end in ("\r\n", "\r\r\n", "\r")),
]


def forms(text):
    words = Words(text)
    return [words.forms[form] for form in words.form_ids]


@given(st.text())
def test_words_hold_every_visible_character_once(text):
    words, shown = Words(text), set(range(len(text)))
    for match in INVISIBLE.finditer(text):
        shown -= set(range(*match.span()))
    held = [place for span in zip(words.starts, words.ends, strict=True) for place in range(*span)]
    assert held == sorted(set(held))
    assert set(held) >= {place for place in shown if VISIBLE.match(text[place])}


@pytest.mark.parametrize(
    "text, count",
    [
        ("हिन्दी भाषा बोलते हैं", 4),
        ("தமிழ் மொழி", 2),
        ("مَرْحَبًا بِكُمْ", 2),
        ("می\u200cروم", 1),
        ("下雨了", 3),
    ],
)
def test_words_do_not_break_at_combining_marks(text, count):
    assert len(Words(text)) == count


@pytest.mark.parametrize(
    "text, firsts",
    [
        ("下雨了。他走了！好", "下他好"),
        ("他说：“走。”我走了。", "他我"),
        ("वह आया। मैं गया।", ["वह", "मैं"]),
    ],
)
def test_other_scripts_end_their_sentences(text, firsts):
    found = [
        form for form, first in zip(forms(text), Words(text).after_full_stop, strict=True) if first
    ]
    assert found == list(firsts)


@pytest.fixture(scope="module")
def analyzer():
    return discourse_plugins.load()


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings_that_look_alike_have_one_analysis(text, analyzer):
    def by_words(text):
        document, words = analyzer(text), Words(text)
        spans = [document.edus, document.sentences, *document.clusters]
        return (
            forms(text),
            words.shapes.tolist(),
            document.rst,
            [words.covering(s).tolist() for s in spans],
        )

    assert text != TEXT
    assert by_words(text) == by_words(TEXT)


def test_an_ideographic_full_stop_ends_a_sentence_for_any_model(analyzer):
    starts = {sentence.start for sentence in analyzer("下雨了。他走了。我也走了。").sentences}
    assert starts >= {0, 4, 8}


def test_edus_of_nothing_but_invisible_marks_get_a_tree(analyzer):
    for edus in (["\u200e", "\u200f"], ["It rained,", "\u200e", "so we left.", "\u200e"]):
        assert len(analyzer({"edus": edus}).rst) == len(edus) - 1


@pytest.mark.parametrize(
    "edus, gap",
    [
        (["因为下雨，", "2024年的比赛取消了", "“太可惜了。”", "“是啊。”"], ""),
        (["雨が降ったので、", "試合は中止になった。"], ""),
        (["因为 下雨 ，", "比赛 取消 了 。", "大家 回家 。"], " "),
        (["They met in 北京", "because it was near."], " "),
    ],
)
@pytest.mark.parametrize("format", ["rs3", "dis", "rsd"])
def test_a_tree_file_gives_the_text_as_it_was_written(edus, gap, format, analyzer, tmp_path):
    raw = gap.join(edus)
    document = analyzer({"text": raw, "edus": edus}, layers=["rst"])
    (file := tmp_path / f"tree.{format}").write_text(write_document(document, format), "utf-8")
    assert [each.text for each in read_documents(file)] == [raw]
    assert Document.from_edus([edus]).text == raw
