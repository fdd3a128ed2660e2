"""The bundled model on documents that have blocks."""

import random
import re

import pytest

import discourse_plugins
from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.structures.document import Document

STORY = "Ana left early because her train was due . She missed it , so her brother drove her home ."
STYLES = {
    "markdown": ["*{}*", "**{}**", "`{}`", "[{}](http://example.org/a.b)", "<b>{}</b>", "~~{}~~"],
    "html": ["<b>{}</b>", '<a href="a. B">{}</a>', "<span>{}</span><!-- So. -->", "{}<img src=a>"],
}
PAGE = (
    "<h1>The <i>trip</i></h1><p><b>Ana</b> left <b>early because</b> it rained &amp; she ran.</p>"
)


@pytest.fixture(scope="module")
def analyzer():
    return discourse_plugins.load()


def texts(spans):
    return [span.text for span in spans]


def subtrees(document):
    """The text of each EDU and each node of the tree."""
    edus = document.edus
    ranges = [node.span for node in document.rst]
    return {*texts(edus), *(document.text[edus[a].start : edus[b - 1].end] for a, b in ranges)}


def as_shown(document):
    def shown(spans):
        return [" ".join(document.shown(span).split()) for span in spans]

    return (
        shown(document.sentences),
        shown(document.edus),
        document.rst,
        [(shown(r.arg1), shown(r.arg2), r.sense, r.confidence) for r in document.relations],
        [shown(cluster) for cluster in document.clusters],
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("markup", STYLES)
def test_inline_markup_changes_nothing_in_the_analysis(analyzer, markup, seed):
    generator, words, parts = random.Random(seed), STORY.split(), []
    while words:
        count = generator.randint(1, 4)
        part, words = " ".join(words[:count]), words[count:]
        part = re.sub("e", "&#101;", part, count=1) if generator.random() < 0.3 else part
        is_styled = "&" not in part and generator.random() < 0.7
        parts.append(generator.choice(STYLES[markup]).format(part) if is_styled else part)
    text = " ".join(parts)
    document = analyzer(text, markup=markup)
    assert document.text == text
    assert as_shown(document) == as_shown(analyzer(STORY))


@pytest.mark.parametrize("bullet", "*-•")
def test_each_item_opens_a_sentence_and_the_list_is_a_subtree(analyzer, bullet):
    items = [f"{bullet} {item}" for item in ("a compiler", "some memory", "a network connection")]
    document = analyzer("\n".join(["You need:", *items]))
    assert texts(document.sentences) == ["You need:", *items]
    assert "\n".join(items) in subtrees(document)


def test_each_field_is_a_sentence(analyzer):
    lines = ["Title: A year at sea", "Mark: B", "Pages: 212"]
    assert texts(analyzer("\n".join(lines)).sentences) == lines


@pytest.mark.parametrize("markup", ["markdown", "auto"])
def test_a_heading_is_the_satellite_of_its_section(analyzer, markup):
    sections = ["Start\n\nPress the button.", "Stop\n\nPull the plug."]
    document = analyzer("".join(f"## {section}\n\n" for section in sections), markup=markup)
    assert set(sections) <= {text.removeprefix("## ") for text in subtrees(document)}
    assert [(node.nuclearity, node.relation) for node in document.rst[1:]] == [
        ("SN", "organization")
    ] * 2


def test_code_and_tables_are_one_unit_each_and_are_not_read(analyzer):
    def analysed(inside):
        code, table = f"```\n{inside}\n\n{inside}\n```", f"| a | b |\n|-|-|\n| {inside} | c |"
        document = analyzer(f"Ana ran it.\n\n{code}\n\nShe got:\n\n{table}", markup="markdown")
        assert {code, table} <= set(texts(document.edus))
        return document.rst, [texts(cluster) for cluster in document.clusters]

    assert analysed("Ana left because she had to. Then she came back.") == analysed("x = 1")


def test_a_speaker_s_name_is_in_the_first_edu_and_is_what_i_means(analyzer):
    document = analyzer("Nora: I lost my hat.\nEli: I saw it.\nNora: Show me.")
    assert texts(document.edus) == document.text.split("\n")
    clusters = [texts(cluster) for cluster in document.clusters]
    assert ["Nora", "I", "my", "Nora", "me"] in clusters
    assert ["Eli", "I"] in clusters


def test_given_units_win_over_blocks(analyzer):
    text = "# Trip\n\nWe left\n\n- early\n- and fast\n\n```\na\nb\n```"
    edus = [(0, 15), (17, 26), (27, 42), (43, len(text))]
    document = analyzer(Document(text, markup="markdown", edus=edus))
    assert list(document.edus) == edus
    assert document.rst[0].span == (0, 4)


def test_an_analysis_with_markup_and_blocks_comes_back_from_json(analyzer):
    document = analyzer(PAGE, markup="html")
    again = from_json(document.to_json())
    assert (again.markup, again.blocks, again.edus) == ("html", document.blocks, document.edus)
    assert texts(document.clusters[0]) == ["Ana", "she"]


@pytest.mark.parametrize("format", ["rs3", "dis", "rsd", None])
def test_spans_are_shown_without_their_markup(analyzer, format):
    document = analyzer(PAGE, markup="html")
    written = write_document(document, format) if format else str(document)
    assert "The trip" in written
    assert "Ana left early" in written
    assert not re.search(r"(<|&lt;)/?(b|i|p|h1)(>|&gt;)|&amp;amp;", written)
