"""Every command reads its paths in the same way."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from discourse_plugins.cli.main import build_app
from discourse_plugins.errors import DiscourseError
from tests.cli.commands import lines, objects, run

FIXTURES = Path(__file__).parents[2] / "fixtures"
COMMANDS = ("parse", "convert", "score", "view")
RELATED = {
    "id": "talk",
    "text": "We left. It rained.",
    "relations": [{"type": "Implicit", "arg1": [[0, 7]], "arg2": [[9, 18]], "sense": "A.B"}],
}
CONLLU = "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n2\thome\thome\tADV\t_\t_\t1\tadvmod\t_\t_\n\n"

readers = pytest.mark.parametrize("command", ["parse", "convert"])


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_every_command_has_the_same_reading_options():
    for command in get_command(build_app(COMMANDS)).commands.values():
        names = {name for option in command.params for name in option.opts}
        assert {"--encoding", "--raw", "--text-column", "--id-column"} <= names


@readers
def test_a_split_of_a_corpus(command):
    result = run(command, str(FIXTURES / "gum/all"))
    assert result.exit_code == 0
    assert "GUM_news_cafe" in [obj["id"] for obj in objects(result)]


@readers
def test_a_wrong_split_costs_only_itself(command):
    save("a.jsonl", lines({"text": "Hi"}))
    result = run(command, str(FIXTURES / "gum/devel"), "a.jsonl")
    assert (result.exit_code, len(objects(result))) == (1, 1)
    assert "GUM has no split called 'devel'" in result.stderr


def test_a_corpus_folder_is_converted_with_its_own_labels():
    save(
        "in/TRAINING/wsj_0001.out.dis",
        "( Root (span 1 2) ( Nucleus (leaf 1) (rel2par span) (text _!We left_!) )"
        "( Satellite (leaf 2) (rel2par reason) (text _!as it rained._!) ) )",
    )
    assert objects(run("convert", "in"))[0]["rst"][0]["relation"] == "reason"
    assert objects(run("convert", "in/all"))[0]["rst"][0]["relation"] == "Explanation"


@readers
@pytest.mark.parametrize("path", ["out", "out/gold", "out/gold/00/talk.txt"])
def test_pdtb_rows_are_read_with_their_raw_text(command, path):
    run("convert", "-", "--to", "pdtb", "-o", "out", stdin=lines(RELATED))
    (obj,) = objects(run(command, path))
    assert (obj["id"], obj["text"], obj["relations"][0]["sense"]) == (
        "talk",
        RELATED["text"],
        "A.B",
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_the_raw_option(command):
    run("convert", "-", "--to", "pdtb", "-o", "out", stdin=lines(RELATED))
    Path("out/gold/00/talk.txt").rename("talk.pdtb")
    paths = ["talk.pdtb"] * (2 if command == "score" else 1)
    result = run(command, *paths, "--raw", "out/raw/00/talk.txt")
    assert (result.exit_code, "A.B" in result.stdout) == (0, True)


@readers
@pytest.mark.parametrize("name", ["a.conllu", "a.conll", "a.txt", "a"])
def test_conllu_under_any_name(command, name):
    save(name, CONLLU)
    (obj,) = objects(run(command, name))
    assert (obj["text"].strip(), obj["words"]) == ("Go home", [[0, 2], [3, 7]])


def test_conllu_is_written_with_no_edus_made_up():
    written = run("convert", "-", "--to", "conllu", stdin=lines(*[{"text": "Go home"}] * 2))
    back = objects(run("convert", "-", stdin=written.stdout))
    assert ["edus" in obj for obj in back] == [False, False]


@readers
@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.rtf", r"{\rtf1 We left.}", "RTF, which is not read. .*pandoc"),
        ("a.txt", r"{\rtf1 We left.}", "RTF, which is not read"),
        ("a.PDF", b"\0\xff", "PDF, which is not read. .*pdftotext"),
        ("a", b"%PDF-1.7\n\xe2\xe3", "PDF, which is not read"),
        ("a.pipe", "Explicit|00|03|4..7" + "|" * 44, "this is PDTB-2"),
        ("a.pdtb", "_" * 56 + "\n____Explicit____\n4..7\n", "this is PDTB-2"),
        ("a.jsonl", lines({"text": "Hi"}).encode("utf-16"), "cp1252.*utf-16"),
        ("a.txt", "“Hi”".encode("cp1252"), "cp1252.*utf-16"),
    ],
)
def test_what_is_not_read_is_refused_by_name(command, name, content, advice):
    save(name, content)
    result = run(command, name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.match(f"error: {name}:.*{advice}", result.stderr)


@readers
def test_files_of_one_name_give_distinct_ids(command):
    for name in ("in/a/part.jsonl", "in/b/part.jsonl", "in/b/rest.jsonl"):
        save(name, lines({"text": "Hi"}))
    ids = [obj["id"] for obj in objects(run(command, "in"))]
    assert ids == ["in/a/part.jsonl", "in/b/part.jsonl", "rest"]


def test_an_annotated_file_has_one_id_in_every_command():
    save("in/a.json", lines({"text": "Hi"}))
    save("in/a.txt", "Hi")
    assert [obj["id"] for obj in objects(run("parse", "in"))] == ["a", "in/a.txt"]
    assert [obj["id"] for obj in objects(run("convert", "in"))] == ["a"]


def test_tables_and_papers_beside_annotations_are_skipped():
    save("in/a.json", lines({"edus": ["Hi"]}))
    save("in/authors.csv", "name,motto\nAna,Onward\n")
    save("in/guidelines.pdf", "%PDF-1.7")
    result = run("convert", "in")
    assert (result.exit_code, len(objects(result))) == (0, 1)
    assert "skipped 2" in result.stderr


def test_a_table_is_analysed_row_by_row():
    table = "No;Review;Stars\n7;We left, as it rained.;2\n"
    save("in/a.csv", table)
    options = "--text-column", "review", "--id-column", "no"
    for result in (run("parse", "in", *options), run("parse", "-", *options, stdin=table)):
        (obj,) = objects(result)
        assert (obj["id"], obj["meta"], len(obj["edus"])) == ("7", {"Stars": "2"}, 2)
    assert objects(run("parse", "in", "--markup", "plain"))[0]["text"] == table


def test_the_column_options_name_json_keys_too():
    stdin = lines({"key": 7, "id": "x", "body": "Hi"}, {"key": 8})
    result = run("convert", "-", "--text-column", "body", "--id-column", "key", stdin=stdin)
    assert objects(result) == [{"id": "7", "text": "Hi", "meta": {"id": "x"}, "version": 1}]
    assert 'standard input:2: the object has no "body"' in result.stderr


def test_no_control_character_reaches_the_terminal():
    relation = {**RELATED["relations"][0], "sense": "A\x1b[2J.B\x9b"}
    save("a.jsonl", lines({**RELATED, "id": "a\x1b[31m\x07", "relations": [relation]}))
    for arguments in (["convert", "a.jsonl", "-o", "out"], ["score", "a.jsonl", "a.jsonl"]):
        shown = run(*arguments).output
        assert "\\x1b[" in shown and shown.replace("\n", "").isprintable()


def test_repeated_ids_are_named_as_the_cause():
    result = run("view", "-", "--id", "talk", "-o", "a.svg", stdin=lines(RELATED, RELATED))
    assert (result.exit_code, "repeat" in result.stderr) == (2, True)


def test_a_picture_that_cannot_be_written_is_named():
    save("a.jsonl", lines(RELATED))
    with pytest.raises(DiscourseError, match=r"a.jsonl/b.png: cannot be written"):
        run("score", "a.jsonl", "a.jsonl", "--confusion", "a.jsonl/b.png")


@pytest.mark.parametrize("command", [["convert"], ["parse", "--jobs", "2"]])
def test_the_layer_of_an_installed_extension_is_read_and_written(command):
    save("site/toy-1.dist-info/METADATA", "Name: toy\nVersion: 1\n")
    save("site/toy-1.dist-info/entry_points.txt", "[discourse_plugins.extensions]\ntoy = toy\n")
    save(
        "site/toy.py",
        "from discourse_plugins.structures.layers import SpanLayer, register_layer\n"
        "register_layer(type('Names', (SpanLayer,), {'name': 'names'}))\n",
    )
    result = subprocess.run(
        [sys.executable, "-m", "discourse_plugins", *command, "-"],
        input=lines({"text": "Bo ran.", "names": [[0, 2]]}),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(["site", str(FIXTURES.parent)])},
        capture_output=True,
        text=True,
    )
    assert json.loads(result.stdout)["names"] == [[0, 2]]
