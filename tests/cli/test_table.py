import csv
import io
import json

import pytest

from discourse_plugins import DiscourseError, from_json
from discourse_plugins.runtime.analyzer import Analyzer
from tests.cli.commands import lines, run

REVIEWS = "id,stars,text\nr1,2,It broke because I dropped it.\nr2,-1,Zoë left to catch her train.\n"


def read(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def analysis(text="It broke.", **more):
    return {"text": text, "edus": [[0, len(text)]], "rst": [], **more}


@pytest.fixture
def reviews(tmp_path):
    (tmp_path / "reviews.csv").write_text(REVIEWS, "utf-8")
    return tmp_path / "reviews.csv"


@pytest.mark.parametrize("of", ["edus", "rst", "relations", "mentions", "profile"])
def test_texts_and_their_analyses_give_the_rows_of_python(reviews, of):
    parsed = run("parse", str(reviews)).stdout
    result = run("table", str(reviews), "--of", of)
    assert result.stdout == run("table", "-", "--of", of, stdin=parsed).stdout
    documents = map(from_json, map(json.loads, parsed.splitlines()))
    expected = [
        {name: "" if value is None else str(value) for name, value in row.items()}
        for document in documents
        for row in document.rows(of)
    ]
    assert read(result.stdout) == expected
    assert (expected[-1]["document"], expected[-1]["stars"]) == ("r2", "-1")


def test_a_file_is_marked_as_utf8_for_excel_and_standard_output_is_not(reviews, tmp_path):
    file = tmp_path / "new" / "edus.CSV"
    assert run("table", str(reviews), "--of", "EDUS", "-o", str(file)).stdout == ""
    printed = run("table", str(reviews), "--of", "edus").stdout_bytes
    assert file.read_bytes() == b"\xef\xbb\xbf" + printed
    assert "Zoë".encode() in printed


@pytest.mark.parametrize("cell", ["=1+1", "+a", "- milk", "@SUM(A1)", "-2+3", "＝1"])
def test_a_cell_that_starts_like_a_formula_stays_text(cell):
    given = lines(analysis(cell, id=cell, **{cell: f"\t{cell}"}, change="-2.5", note='a,"b"\nc'))
    [row] = read(run("table", "-", "--of", "edus", stdin=given).stdout)
    assert (row["document"], row["text"], row[f"'{cell}"]) == (f"'{cell}",) * 2 + (f"'\t{cell}",)
    assert (row["change"], row["note"]) == ("-2.5", 'a,"b"\nc')


def test_a_key_of_any_document_is_a_column():
    given = lines(analysis(stars=1), analysis(shop="Bo's"), analysis("", edus=[], late=True))
    found = read(run("table", "-", "--of", "edus", stdin=given).stdout)
    cells = [(row["stars"], row["shop"], row["late"]) for row in found]
    assert cells == [("1", "", ""), ("", "Bo's", "")]


def test_a_table_with_no_rows_has_its_header():
    result = run("table", "-", "--of", "rst", stdin="Hello.")
    assert result.exit_code == 0
    assert result.stdout.startswith("document,relation,")
    assert read(result.stdout) == []


def test_a_bad_line_costs_only_itself():
    given = lines(analysis(id="a"), {"id": "b", "text": 5}, analysis(id="c"))
    result = run("table", "-", "--of", "edus", stdin=given)
    assert (result.exit_code, [row["document"] for row in read(result.stdout)]) == (1, ["a", "c"])


def test_no_input_is_overwritten_nor_a_table_by_a_run_that_failed(reviews, tmp_path):
    with pytest.raises(DiscourseError, match="this is an input"):
        run("table", str(tmp_path), "--of", "edus", "-o", str(reviews))
    assert run("table", str(tmp_path / "gone"), "--of", "edus", "-o", str(reviews)).exit_code == 1
    assert reviews.read_text("utf-8") == REVIEWS


@pytest.mark.parametrize(
    "options", [[], ["--of", "rst", "-o", "a.xlsx"], ["--of", "rst", "--layers", "clusters"]]
)
def test_a_wrong_call_is_refused(options):
    result = run("table", "-", *options, stdin="Hello.")
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_layer_that_the_model_lacks_is_noted(reviews, monkeypatch):
    load = Analyzer.__init__

    def load_without_clusters(analyzer, model):
        load(analyzer, model)
        analyzer.layers = ("sentences", "edus", "rst")

    assert "gives no" not in run("table", str(reviews), "--of", "mentions").stderr
    monkeypatch.setattr(Analyzer, "__init__", load_without_clusters)
    assert "the model gives no clusters" in run("table", str(reviews), "--of", "mentions").stderr
