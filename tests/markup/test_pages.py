"""What Markdown, HTML and Word files show, and their blocks."""

import io
import random
import re
import sys
import zipfile

import pytest

from discourse_plugins.errors import FormatError, InputError
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.formats.markup.word import read_word
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document

MARKDOWN = """---
title: Not shown
---
# The *trip*

We left [early](http://example.org "Map") &amp; ran\\. ![A bus](bus.png)

Packing
-------

1. A `map`
   - of the town
2. Food

> It was **cold**.

```sh
rm -r old
```

| Day | Town |
|-----|------|
| 1   | Ulm  |
"""
HTML = """<!DOCTYPE html><html><head><title>Not shown</title><style>p {}</style></head>
<body><nav><a href="/">Home</a></nav><script>if (a < b) show("<p>no</p>")</script>
<H1>The <em>trip</em></H1><!-- not shown -->
<p>We left <a href="x?a>b">early</a>
   &amp; ran. <img alt="A bus">
<h2>Packing</h2><ol><li>A <code>map</code><ul><li>of the town</ul><li>Food</ol>
<blockquote><p>It was <b>cold</b>.</p></blockquote><pre>rm -r old</pre>
<table><tr><th>Day<th>Town<tr><td>1<td>Ulm</table><p hidden>Not shown</p></body></html>"""
BLOCKS = [
    ("heading", 1, "The trip"),
    ("paragraph", None, "We left early & ran."),
    ("heading", 2, "Packing"),
    ("list", None, "A map of the town Food"),
    ("item", None, "A map of the town"),
    ("list", None, "of the town"),
    ("item", None, "of the town"),
    ("item", None, "Food"),
    ("quotation", None, "It was cold."),
    ("paragraph", None, "It was cold."),
    ("code", None, "rm -r old"),
    ("table", None, "Day Town 1 Ulm"),
]

SPACES = ["\n", "\n\n", "\r\n", "\r", " ", " ", "    ", "\t", "\u00a0", "\u2029", "\ufeff", "\0"]
ENTITIES = ["&", "&amp;", "&#10;", "&copy2020", "&notit;", "Ana: ", "Bo: ", "é", "😀"]
# Each of these opens something that nothing here closes, or shows all that it holds.
BROKEN = {
    "markdown": [
        *("# ", "- ", "1. ", "> ", "*", "**", "_", "`", "~~", "[", "![", "(", "---\n", "===", "\\"),
        *("<b>", "</b>", "<br>", "<p>", "</div>", "<!--", "<script>", "<li>", "<h1>", "< "),
    ],
    "html": [
        *("<p>", "</p>", "<b>", "</i>", "<ul>", "</ul>", "<li>", "<h1>", "</h2>", "<pre>"),
        *("</pre>", "<table>", "</table>", "<td>", "<br>", "<blockquote>", '<a href="<b>', "< "),
        *("<!--", "<script>", "<style>", "<nav>", "<title>", '<a href="x>', "<p/>", '"'),
    ],
    "auto": ["- ", "• ", "1. ", "2. ", "a) ", "# ", "## ", ".", ":", "\u200b"],
}


def read(text, markup):
    return Prose(Document(text, markup=markup))


def shown_blocks(document):
    return [
        (block.kind, block.level, " ".join(document.shown(block.span).split()))
        for block in document.blocks
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize(("text", "markup"), [(MARKDOWN, "markdown"), (HTML, "html")])
def test_every_kind_of_block_and_only_the_prose(text, markup, bom, line_end):
    prose = read(bom + text.replace("\n", line_end), markup)
    assert shown_blocks(prose.source) == BLOCKS
    assert " ".join(prose.document.text.split()) == (
        "The trip We left early & ran. Packing A map of the town Food It was cold. … …"
    )


@pytest.mark.parametrize(
    ("text", "markup", "spans"),
    [
        ("# Trip\n\nAna *left*.\n", "markdown", ["# Trip", "Ana *left*."]),
        ("<h1>Trip</h1> <p>Ana left.</p>", "html", ["<h1>Trip</h1>", "<p>Ana left.</p>"]),
    ],
)
def test_a_block_s_span_has_its_markup(text, markup, spans):
    assert [block.span.text for block in read(text, markup).source.blocks] == spans


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("**Maya:** I lost it.\n**Owen:** I found it.", "markdown"),
        ("<p><b>Maya</b>: I lost it.<br><b>Owen</b>: I found it.</p>", "html"),
    ],
)
def test_turns_inside_a_page(text, markup):
    document = read(text, markup).source
    turns = [(b.speaker, document.shown(b.span).strip()) for b in document.blocks if b.speaker]
    assert turns == [("Maya", "Maya: I lost it."), ("Owen", "Owen: I found it.")]


@pytest.mark.parametrize(
    "table",
    [
        "<table><tr><td><p>{}</p></td></tr></table>",
        "<table role=presentation><tr><td>Menu<td>{}</table>",
        "<table><tr><td>Menu<td><h2>News</h2>{}</table>",
        "<table><tr><td>Menu<td>" + "<p>{0}</p>" * 30 + "</table>",
    ],
)
def test_a_table_that_lays_out_a_page_is_read_as_prose(table):
    assert (
        "The bridge is closed." in read(table.format("The bridge is closed."), "html").document.text
    )


def test_an_unknown_tag_in_markdown_is_text():
    assert read("It takes a List<String>.", "markdown").document.text.strip() == (
        "It takes a List<String>."
    )


@pytest.mark.parametrize("markup", BROKEN)
def test_broken_markup_loses_no_word_and_every_offset_slices_the_source(markup):
    generator = random.Random(0)
    marks = [*SPACES, *ENTITIES, *BROKEN[markup] * 2]
    for _ in range(400):
        count = generator.randint(1, 16)
        text = "".join(
            generator.choice(marks) if generator.random() < 0.7 else f" w{number}z "
            for number in range(count)
        )
        prose = read(text, markup)
        words = Words(prose.document.text)
        each_word = words.offsets([(number, number + 1) for number in range(len(words))])
        analysed = prose.document.replace(edus=each_word, mentions=each_word)
        restored = prose.restore(analysed)
        assert restored.text == text
        in_edus = " ".join(restored.shown(edu) for edu in restored.edus)
        assert re.findall(r"w\d+z", in_edus) == re.findall(r"w\d+z", text), repr(text)
        for word, in_source in zip(analysed.mentions, restored.mentions, strict=True):
            if re.fullmatch(r"w\d+z", word.text):
                assert in_source.text == word.text, repr(text)


@pytest.mark.parametrize(("opening", "markup"), [(">", "markdown"), ("<blockquote>", "html")])
def test_nesting_has_a_limit(opening, markup):
    assert read(opening * 99 + "deep", markup).document.text.strip() == "deep"
    for depth in (100, 5000):
        with pytest.raises(FormatError, match="nested more than 100 deep"):
            read(opening * depth + "deep", markup)


def lines_run(text, markup):
    """How many lines of Python it takes to read the text, which no load on the machine changes."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        read(text, markup)
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize(
    ("markup", "unit"),
    [
        *(("markdown", unit) for unit in ("- a\n", "# a\n", "*a ", "[a](b) ", "A: b.\n")),
        *(("html", unit) for unit in ("<p>a", "<b>a", "<li>a", "<table><td>a</table>", "<!--")),
        *(("auto", unit) for unit in ("- a\n", "A: b.\nB: c.\n", "a\n")),
    ],
)
def test_work_grows_in_line_with_the_text(markup, unit):
    read(unit, markup)
    assert lines_run(unit * 200, markup) < 4.4 * lines_run(unit * 50, markup)


def word_file(*paragraphs):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        content = f"<w:document {namespace}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", content)
    return file


def test_a_word_file_is_read_as_html():
    file = word_file(("Heading1", "Trip"), ("Normal", "Ana &amp; Bo left &lt;early&gt;."))
    assert shown_blocks(Prose(read_word(file)).source) == [
        ("heading", 1, "Trip"),
        ("paragraph", None, "Ana & Bo left <early>."),
    ]


def test_word_files_that_cannot_be_read_say_why(monkeypatch):
    with pytest.raises(FormatError, match="not a Word document"):
        read_word(io.BytesIO(b"plain text"))
    monkeypatch.setitem(sys.modules, "mammoth", None)
    with pytest.raises(InputError, match=r"pip install .*\[word\]"):
        read_word(word_file())
