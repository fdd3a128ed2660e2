import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.cli.output import Format
from discourse_plugins.formats.text import SIZE_LIMIT
from tests.cli.commands import TEXT_FORMATS

RS4 = """<rst><header><relations><rel name="cause" type="rst"/></relations></header><body>
<segment id="1">We left</segment><segment id="2" parent="1" relname="cause">as it rained</segment>
<signals><signal source="2" type="dm" subtype="dm" tokens="3"/></signals></body></rst>"""
RELATED = {
    "id": "talk",
    "text": "We left.\r\nIt rained.",
    "relations": [{"type": "Implicit", "arg1": [[0, 7]], "arg2": [[10, 19]], "sense": "A.B"}],
}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.rs4").write_text(RS4)


def convert(*arguments, stdin=None):
    app = build_app(("convert",))
    return CliRunner().invoke(app, ["convert", *arguments], input=stdin, catch_exceptions=False)


def lines(*objects):
    return "".join(json.dumps(obj) + "\n" for obj in objects)


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_results_go_to_standard_output_and_notes_to_standard_error():
    result = convert("in/a.rs4", "--to", "rs3")
    assert (result.exit_code, result.stdout[:5]) == (0, "<rst>")
    assert result.stderr == "note: a: left out: signals\n"


@pytest.mark.parametrize("format", ["json", "rs3", "dis", "rsd"])
def test_one_conversion_pipes_into_the_next(format):
    result = convert("-", stdin=convert("in/a.rs4", "--to", format).stdout)
    assert json.loads(result.stdout)["rst"] == [
        {"span": [0, 2], "split": 1, "nuclearity": "NS", "relation": "cause"}
    ]


def test_a_bad_file_in_a_folder_costs_only_itself():
    Path("in/b.rs3").write_text(RS4.replace("left", "&"))
    Path("in/c.rs3").symlink_to("nowhere")
    Path("in/d.rs3").write_text(RS4)
    Path("in/README").write_text("A corpus.")
    result = convert("in", "missing.dis", "--to", "dis", "-o", "out")
    assert (result.exit_code, result.stdout, names("out")) == (1, "", ["a.dis", "d.dis"])
    for message in ("in/b.rs3:2: ", "in/c.rs3: cannot", "missing.dis: cannot", "README"):
        assert message in result.stderr


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_every_format_writes_an_empty_text_and_one_word(format):
    stdin = lines({"id": "a", "edus": ["Hello\ud800"]}, {"id": "b", "text": ""})
    assert convert("-", "--to", Format(format), "-o", "out", stdin=stdin).exit_code == 0
    back = [json.loads(line) for line in convert("out").stdout.splitlines()]
    assert [(obj["id"], obj["text"][:5]) for obj in back] == [("a", "Hello"), ("b", "")]


def test_pdtb_is_written_with_its_raw_text_and_needs_it():
    convert("-", "--to", "pdtb", "-o", "out", stdin=lines(RELATED))
    Path("alone.pdtb").write_bytes(Path("out/gold/00/talk.txt").read_bytes())
    assert "--raw" in convert("alone.pdtb").stderr
    for arguments in (["out"], ["alone.pdtb", "--raw", "out/raw/00/talk.txt"]):
        back = json.loads(convert(*arguments).stdout)
        assert back["text"][slice(*back["relations"][0]["arg2"][0])] == "It rained"


def test_a_layer_that_the_format_cannot_hold_is_named():
    assert "talk: left out: relations" in convert("-", "--to", "dis", stdin=lines(RELATED)).stderr


def test_a_repeated_note_is_counted():
    Path("in/a.rs4").write_text(RS4.replace('tokens="3"', 'tokens="9"'))
    assert convert(*["in/a.rs4"] * 10).stderr.splitlines()[3:] == [
        "note: 7 more: left out: a signal whose source or token is missing"
    ]


@pytest.mark.parametrize("folder", ["in", "link", "in/../in"])
def test_an_input_is_never_overwritten(folder):
    Path("in/a.rs3").write_text(RS4)
    Path("link").symlink_to("in")
    result = convert("in/a.rs3", "--to", "rs3", "-o", folder)
    assert (result.exit_code, Path("in/a.rs3").read_text()) == (1, RS4)
    assert "not overwritten" in result.stderr


def test_a_raw_text_is_an_input_too():
    convert("-", "--to", "pdtb", "-o", "out", stdin=lines(RELATED))
    Path("out/gold/00/talk.txt").rename("talk.pdtb")
    assert convert("talk.pdtb", "--raw", "out/raw/00", "--to", "pdtb", "-o", "out").exit_code == 1
    assert Path("out/raw/00/talk.txt").read_bytes() == RELATED["text"].encode()


def test_ids_become_safe_names_that_no_two_documents_share():
    ids = ["a", "a-2", "A", "../up", "", "é" * 300]
    result = convert("-", "-o", "out", stdin=lines(*({"id": id, "text": "x"} for id in ids)))
    stems = ["A-3", "_._up", "a-2", "a", "document", "é" * 100]
    assert names("out") == [f"{stem}.json" for stem in stems]
    assert "A: written under the name A-3" in result.stderr


def test_a_failed_write_leaves_no_partial_file():
    Path("out/a.json").mkdir(parents=True)
    result = convert("in", "-o", "out")
    assert (result.exit_code, names("out")) == (1, ["a.json"])
    assert "out/a.json: cannot be written" in result.stderr


def test_a_full_disk_leaves_the_old_file_as_it_was(monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out").mkdir()
    Path("out/a.json").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = convert("in", "-o", "out")
    assert (result.exit_code, names("out")) == (1, ["a.json"])
    assert Path("out/a.json").read_text() == "old"
    assert "out/a.json: cannot be written: No space left" in result.stderr


def test_the_encoding_option():
    Path("in/a.rs4").write_text(RS4.replace("left", "sautéed"), "cp1252")
    refused = convert("in")
    assert refused.exit_code == 1
    assert "in/a.rs4:2: the bytes are not utf-8" in refused.stderr
    assert "--encoding" in refused.stderr
    assert "We sautéed" in convert("in", "--encoding", "cp1252").stdout


def test_a_file_past_the_size_limit_costs_only_itself():
    with open("in/0.jsonl", "wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    result = convert("in")
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (1, "a")
    assert "in/0.jsonl: reading stopped at a line that is larger than the limit" in result.stderr


def test_standard_input_has_the_size_limit_too(monkeypatch):
    monkeypatch.setattr("discourse_plugins.formats.text.SIZE_LIMIT", 100)
    result = convert("-", stdin=RS4)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "standard input: it is larger than the limit" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [["--to", "docx"], ["--encoding", "nonsense"], ["in", "--to", "rs3"], ["--raw", "in/a.rs4"]],
)
def test_a_wrong_call_gives_status_2_and_no_result(arguments):
    result = convert("in", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_the_command_imports_no_heavy_library():
    code = "import sys, discourse_plugins.cli.convert; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "numpy", "allennlp"} & set(modules)


def test_an_empty_pipe_is_not_taken_for_plain_text():
    result = convert("-", stdin="")
    assert result.exit_code and "there is no document in it" in result.stderr
