"""Texts as people have them, through the commands: Word, tables and other languages."""

import sys
import zipfile
from pathlib import Path

import pytest

from tests.cli.commands import lines, objects, run

GERMAN = (
    "Wir blieben zu Hause, weil es regnete. Am Abend kam die Sonne heraus, und wir gingen mit dem "
    "Hund in den Park. Dort war es still, aber die Wege waren noch nass."
)
ENGLISH = "We stayed at home because it rained. In the evening we took the dog to the park."
WORD = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:body><w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Café</w:t></w:r></w:p>
<w:p><w:r><w:t>We left.</w:t></w:r></w:p></w:body></w:document>"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def save_word(name):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", WORD)


@pytest.mark.parametrize("options", [[], ["--encoding", "utf-16"], ["--markup", "plain"]])
def test_a_word_file_is_read_with_its_headings_and_without_its_lock_file(options):
    save_word("in/Trip.DOCX")
    Path("in/~$Trip.DOCX").write_bytes(b"\3Ana\0\0")
    result = run("parse", "in", "--layers", "edus", *options)
    (obj,) = objects(result)
    assert (result.exit_code, obj["id"], obj["text"]) == (0, "Trip", "<h1>Café</h1><p>We left.</p>")
    assert [block["kind"] for block in obj["blocks"]] == ["heading", "paragraph"]


def test_a_word_file_that_cannot_be_read_is_named_with_the_cause(monkeypatch):
    Path("a.docx").write_text("We left.")
    assert "a.docx: this is not a Word document" in run("convert", "a.docx").stderr
    save_word("a.docx")
    monkeypatch.setattr("discourse_plugins.formats.markup.word.SIZE_LIMIT", 100)
    assert "a.docx: unpacked, it is larger than the limit" in run("convert", "a.docx").stderr
    monkeypatch.setitem(sys.modules, "mammoth", None)
    assert ".[word]" in run("convert", "a.docx").stderr


def test_blocks_are_noted_as_left_out_only_if_they_are_more_than_paragraphs():
    for text, is_noted in (("We left.\n\nIt rained.", False), ("- tea\n- milk", True)):
        assert ("blocks" in run("parse", "-", "--to", "rs3", stdin=text).stderr) == is_noted


def test_markdown_that_opens_like_json_is_markdown():
    Path("a.md").write_text('{"draft": true}\n\n# Trip\n')
    (obj,) = objects(run("parse", "a.md", "--layers", "edus"))
    assert (obj["markup"], obj["blocks"][-1]["kind"]) == ("markdown", "heading")


def test_the_markup_option_applies_to_the_cells_of_a_table():
    Path("a.csv").write_text("text\n<h1>Trip</h1>\n<p>We left.</p>\n")
    found = objects(run("parse", "a.csv", "--markup", "html", "--layers", "edus"))
    assert [obj["blocks"][0]["kind"] for obj in found] == ["heading", "paragraph"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_text_in_another_language_gets_one_note_and_is_analysed(jobs):
    stdin = lines({"id": "de", "text": GERMAN}, {"id": "en", "text": ENGLISH})
    result = run("parse", "-", "--jobs", jobs, "--layers", "edus", stdin=stdin)
    assert (result.exit_code, [bool(obj["edus"]) for obj in objects(result)]) == (0, [True, True])
    (note,) = result.stderr.splitlines()
    assert note.startswith("note: de: the text is not in the model's language (en)")


def test_the_language_is_noted_only_where_the_model_runs():
    assert "language" in run("table", "-", "--of", "edus", stdin=GERMAN).stderr
    analysis = run("parse", "-", stdin=GERMAN).stdout
    assert run("table", "-", "--of", "edus", stdin=analysis).stderr == ""


def test_values_of_the_wrong_shape_under_the_newer_keys_come_back_in_meta():
    own = {"markup": 0.2, "blocks": 3, "meta": "x", "signals": ["up"], "cluster_confidences": 1}
    result = run("parse", "-", stdin=lines({"text": ENGLISH, "stars": 1, **own}))
    assert (result.exit_code, objects(result)[0]["meta"]) == (0, {"stars": 1, **own})
