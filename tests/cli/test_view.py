import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.errors import InputError

ROOT = Path(__file__).parents[2]


def line(id, relation="causal-cause", edus=("We left", "as it rained.")):
    node = {"span": [0, 2], "split": 1, "nuclearity": "NS", "relation": relation}
    return json.dumps({"id": id, "edus": edus, "rst": [node]}) + "\n"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold.jsonl").write_text(line("a") + line("b"))


def view(*arguments, stdin=None):
    app = build_app(("view",))
    return CliRunner().invoke(app, ["view", *arguments], input=stdin, catch_exceptions=False)


def written(name="page.html"):
    return Path(name).read_text(encoding="utf-8")


def headings():
    return re.findall("<h1>(.*)</h1>", written())


def test_many_documents_get_an_index():
    result = view("gold.jsonl", "-o", "page.html")
    assert (result.exit_code, result.output, headings()) == (0, "", ["gold.jsonl", "a", "b"])


def test_without_a_file_the_tree_is_printed():
    assert view("-", stdin=line("a")).stdout.splitlines() == [
        "a",
        "1–2",
        "├─ N  [1] We left",
        "└─ S causal-cause  [2] as it rained.",
    ]


def test_a_split_of_gum_is_read():
    assert view(str(ROOT / "fixtures/gum/all"), "-o", "page.html").exit_code == 0
    assert "GUM_news_cafe" in headings()


def test_an_svg_of_part_of_one_document():
    assert view("gold.jsonl", "--id", "b", "--span", "2-2", "-o", "TREE.SVG").exit_code == 0
    assert re.findall(">(.*)</text>", written("TREE.SVG")) == ["2", "as it rained."]


def test_a_comparison_has_the_scores_of_the_score_command():
    predicted = line("b", "causal") + line("a", "mode")
    view("gold.jsonl", "--compare", "-", "--classes", "gum", "-o", "page.html", stdin=predicted)
    assert re.findall(r"<b>([\d.]+)</b> Full", written())[::2] == ["50.0", "0.0", "100.0"]


def test_documents_with_no_partner_are_named():
    result = view("gold.jsonl", "--compare", "-", "-o", "page.html", stdin=line("b") + line("c"))
    assert (result.exit_code, headings()) == (0, ["b"])
    assert "only the gold side has them: 'a'" in result.stderr
    assert "only the predicted side has them" in written()


def test_a_pair_of_different_texts_costs_only_itself():
    predicted = line("a", edus=["Other", "words"]) + line("b")
    result = view("gold.jsonl", "--compare", "-", "-o", "page.html", stdin=predicted)
    assert (result.exit_code, headings()) == (1, ["b"])
    assert "differ in more than white space" in result.stderr


def test_a_bad_file_in_a_folder_costs_only_itself():
    Path("bad.rs3").write_text("<rst>&</rst>")
    result = view(".", "-o", "page.html")
    assert (result.exit_code, headings()[1:]) == (1, ["a", "b"])
    assert "bad.rs3" in result.stderr


def test_nothing_is_written_when_nothing_can_be_read():
    Path("page.html").write_text("kept")
    Path("bad.rs3").write_text("<rst>&</rst>")
    assert (view("bad.rs3", "-o", "page.html").exit_code, written()) == (1, "kept")


def test_an_input_is_never_overwritten():
    Path("page.html").write_text(line("a"))
    with pytest.raises(InputError, match="not overwritten"):
        view("page.html", "-o", "./page.html")
    assert written() == line("a")


def test_an_unknown_id_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"'z'.* 'a', 'b'"):
        view("gold.jsonl", "--id", "z")


@pytest.mark.parametrize(
    "arguments",
    [
        "gold.jsonl -o tree.png",
        "gold.jsonl -o tree.svg",
        "gold.jsonl --compare gold.jsonl",
        "gold.jsonl --classes gum -o page.html",
        "gold.jsonl --span 1-2 -o page.html",
        "gold.jsonl --id a --span 2-1 -o tree.svg",
        "- --compare - -o page.html",
    ],
)
def test_a_wrong_call_writes_nothing(arguments):
    assert view(*arguments.split()).exit_code == 2
    assert [path.name for path in Path().iterdir()] == ["gold.jsonl"]


def test_the_command_needs_no_torch(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "discourse_plugins", "view"]
    files = [tmp_path / "gold.jsonl", "-o", tmp_path / "page.html"]
    result = subprocess.run([*command, *files], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0
    assert "jinja2" in result.stderr
    assert not re.search(r"\| +(torch|allennlp|matplotlib)$", result.stderr, re.MULTILINE)
