"""Faults that users report against discourse tools, each through `discourse convert`.

Broken rs3, segment order, titles and the marks in .dis text are in test_readers.py.
"""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.formats.files import format_of, read_documents
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.formats.pdtb import TYPES
from tests.cli.commands import TEXT_FORMATS

TREE_FORMATS = ("json", "rs3", "rs4", "dis", "rsd")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def convert(*arguments, stdin=None):
    app = build_app(("convert",))
    return CliRunner().invoke(app, ["convert", *arguments], input=stdin, catch_exceptions=False)


def through(format, *objects):
    """The documents as they read back from that format."""
    stdin = "".join(json.dumps(obj) + "\n" for obj in objects)
    assert convert("-", "--to", format, "-o", "out", stdin=stdin).exit_code == 0
    documents = list(read_documents("out"))
    shutil.rmtree("out")
    return documents


def texts(spans):
    return [span.text for span in spans]


def test_the_text_is_unchanged_and_every_offset_slices_it():
    text = "  We  met at noon.\r\n\r\nThen\u00a0she left 😀 — “quietly”, Zoe\u0308 said. "
    edus = ["We  met at noon.", "Then\u00a0she left 😀 — “quietly”,", "Zoe\u0308 said."]
    (document,) = through("json", {"text": text, "edus": edus})
    assert document.text == text
    assert [text[start:end] for start, end in document.edus] == edus


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("text", ["Hello", "It rained."])
def test_one_edu(format, text):
    (document,) = through(format, {"edus": [text], "rst": [], "clusters": []})
    assert (document.text, document.rst, document.clusters) == (text, (), ())
    assert texts(document.edus) == ([] if format in ("pdtb", "conll") else [text])


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("blank", ["", " \r\n"])
def test_a_blank_text_after_a_normal_one(format, blank):
    first, second = through(format, {"id": "a", "edus": ["We left."]}, {"id": "b", "text": blank})
    assert (first.id, first.text) == ("a", "We left.")
    assert (second.id, second.text.strip(), second.edus, second.words) == ("b", "", (), ())


@pytest.mark.parametrize("format", [*TREE_FORMATS, "conll"])
def test_the_users_own_cuts_are_kept(format):
    layer = "sentences" if format == "conll" else "edus"
    cuts = ["We left. It", "rained,", "so"]
    (document,) = through(format, {layer: cuts})
    assert texts(getattr(document, layer)) == cuts


def test_one_unreadable_file_among_a_thousand():
    Path("in").mkdir()
    for number in range(1000):
        Path(f"in/{number}.dis").write_text("( Root (leaf 1) (text _!Hello_!) )")
    Path("in/500.dis").write_bytes(b"\xff\xfe\x00")
    result = convert("in")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 999)
    (message,) = result.stderr.splitlines()
    assert message.startswith("error: in/500.dis:1: ")


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_nothing_long_is_cut_off(format):
    edus = ["x" * 5000, *(" ".join(["word"] * 2000) for _ in range(25))]
    (document,) = through(format, {"edus": edus})
    assert document.text == " ".join(edus)


@pytest.mark.parametrize("format", TREE_FORMATS)
def test_a_chain_of_5000_edus(format):
    links = ["", *(f'parent="{id}" relname="cause"' for id in range(1, 5000))]
    segments = "".join(f'<segment id="{id}" {link}>a</segment>' for id, link in enumerate(links, 1))
    result = convert("-", "--to", format, stdin=f"<rst><body>{segments}</body></rst>")
    assert len(result.stdout) < 400 * 5000
    document = from_json(json.loads(convert("-", stdin=result.stdout).stdout))
    assert [(node.span, node.split, node.nuclearity) for node in document.rst] == [
        ((edu, 5000), edu + 1, "NS") for edu in range(4999)
    ]


@pytest.mark.parametrize("first", TREE_FORMATS)
@pytest.mark.parametrize("second", TREE_FORMATS)
def test_a_title_and_two_satellites_last_through_every_conversion(first, second):
    text = """<rst><body><segment id="9">Title</segment>
    <segment id="7" parent="2" relname="cause">a</segment><segment id="2">b</segment>
    <segment id="1" parent="2" relname="purpose">c</segment></body></rst>"""
    for format in (first, second, "json"):
        text = convert("-", "--to", format, stdin=text).stdout
    document = from_json(json.loads(text))
    (branch,) = document.annotated_rst
    assert (texts(document.edus), branch.span) == (["Title", "a", "b", "c"], (1, 4))
    assert [child.relation for child in branch.children] == ["cause", "span", "purpose"]


@pytest.mark.parametrize("inventory", [[], [("cause", False), ("purpose", False), ("list", True)]])
def test_the_rs3_of_one_edu_declares_its_inventory_and_both_kinds(inventory):
    entries = [{"name": name, "multinuclear": multinuclear} for name, multinuclear in inventory]
    stdin = json.dumps({"edus": ["Hello"], "inventory": entries})
    root = ElementTree.fromstring(convert("-", "--to", "rs3", stdin=stdin).stdout)
    declared = [
        (rel.get("name"), rel.get("type") == "multinuc")
        for rel in root.findall("header/relations/rel")
    ]
    assert declared == (inventory or [("elaboration", False), ("joint", True)])


@pytest.mark.parametrize("format", [*TREE_FORMATS, "pdtb"])
def test_markup_and_separators_stay_text(format):
    edus = ["<script>alert(1)</script> &amp; & _! x", "a | b \\| c\td"]
    (document,) = through(format, {"edus": edus})
    text = " ".join(edus)
    assert document.text == (text.replace("\t", " ") if format == "rsd" else text)


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize(("rest", "fields"), [("|", 2), ("|0..2|Wr", 3), ("|" * 19, 20)])
def test_a_pdtb_file_that_opens_with_a_short_row_is_refused_not_skipped(kind, rest, fields):
    for folder, text in [("gold", f"{kind}{rest}\n"), ("raw", "We left.")]:
        Path(folder).mkdir()
        Path(folder, "wsj_0001").write_text(text)
    result = convert("gold")
    assert result.exit_code == 1
    assert f"wsj_0001:1: a PDTB-3 row has 34 fields, and this one has {fields}." in result.stderr


@pytest.mark.parametrize("text", ["Implicit | Explicit", "Explicit|implicit|neither", "Ana|3|4"])
def test_text_with_bars_is_not_taken_for_pdtb(text):
    assert format_of("notes", text) is None
