import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.formats.files import read_documents

TABLE = 'id,Text,stars\n7,"It broke, ""badly"".\nTwice.",1\n8,Fine; thanks,5\n'
ROWS = [("7", 'It broke, "badly".\nTwice.', {"stars": "1"}), ("8", "Fine; thanks", {"stars": "5"})]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(content, name="a.csv", **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        errors = []
        documents = read_documents(folder / name, on_error=errors.append, **options)
        rows = [(each.id, each.text, each.meta) for each in documents]
        return rows, [str(error).removeprefix(str(folder / name)) for error in errors]

    return read


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


CELLS = list(csv.reader(io.StringIO(TABLE)))


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        "\ufeff" + saved(CELLS, delimiter=";"),
        "sep=;\r\n" + saved(CELLS, delimiter=";"),
        saved(CELLS, delimiter="\t"),
        saved(CELLS, quoting=csv.QUOTE_ALL),
        saved(CELLS, lineterminator="\r\r\n"),
        saved(CELLS, lineterminator="\r", quoting=csv.QUOTE_ALL),
        saved([[*row, "", ""] for row in CELLS]),
        "Reviews, May,,\n\n,,\n" + TABLE + ",,\n\n",
        TABLE.replace("id,Text,", " ID , TEXT, "),
    ],
)
def test_a_table_as_people_save_it(read, content):
    assert read(content) == (ROWS, [])


@given(st.lists(st.text('a,;"\t\n\r é').map("x{}".format), min_size=1), st.sampled_from(",;\t"))
def test_any_text_comes_back_whole(read, texts, separator):
    rows, errors = read(saved([("text", "n"), *((text, 1) for text in texts)], delimiter=separator))
    assert ([text for _, text, _ in rows], errors) == (texts, [])


def test_a_single_column_keeps_its_commas_and_rows_are_numbered(read):
    assert read("text\nYes, we left\n\nNo\n") == (
        [("a", "Yes, we left", {}), ("a-2", "No", {})],
        [],
    )


@pytest.mark.parametrize("first", ['"Hi," she said.', '"Never closed'])
def test_quotes_are_text_in_a_tsv_that_does_not_quote(read, first):
    rows, errors = read(f'text\tn\n{first}\t1\nA 5" nail\t2\n', "a.tsv")
    assert ([text for _, text, _ in rows], errors) == ([first, 'A 5" nail'], [])


def test_columns_with_no_name_or_the_same_name_lose_nothing(read):
    rows, _ = read(",text,tag,tag\n0,Hi,a,b\n")
    assert rows == [("a", "Hi", {"column 1": "0", "tag": "a", "tag 4": "b"})]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Title\nno;body\n1;Hi\n", {}, ":2: no column is called 'text'. "),
        ("no;body\n1;Hi, you, there\n", {}, "--text-column. The header has 'no', 'body'."),
        ("Text,TEXT\na,b\n", {}, ":1: 2 columns are called 'text'"),
        (TABLE, {"id_column": "key"}, "--id-column. The header has 'id', 'Text', 'stars'."),
        (TABLE.encode("utf-16"), {}, "--encoding utf-16"),
    ],
)
def test_a_header_that_does_not_fit_is_refused(read, content, options, message):
    rows, (error,) = read(content, **options)
    assert rows == [] and message in error


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (b"2,Yes, we left", ":3: the row has 3 cells, and the header has 2"),
        (b"2", ":3: the row has 1 cells"),
        (b'2,"Hi" she said', ":3: the row's quotes do not pair up"),
        (b"2,caf\xe9", ":3: the bytes are not utf-8"),
    ],
)
def test_a_bad_row_costs_only_itself(read, row, message):
    rows, (error,) = read(b"id,text\n1,a\n" + row + b"\n3,c\n")
    assert [id for id, _, _ in rows] == ["1", "3"] and error.startswith(message)


def test_a_table_may_pass_the_size_limit_and_a_cell_that_of_the_csv_module(read, monkeypatch):
    monkeypatch.setattr("discourse_plugins.formats.text.SIZE_LIMIT", 300_000)
    rows, errors = read("text\n" + f"{'x' * 200_000}\n" * 3)
    assert (len(rows), errors) == (3, [])
