import json

import pytest

from discourse_plugins.errors import DiscourseError, FormatError, InputError
from discourse_plugins.formats.conll import read_conll
from discourse_plugins.formats.dis import read_dis
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.formats.pdtb import read_pdtb
from discourse_plugins.formats.rs3 import read_rs3
from discourse_plugins.formats.rsd import read_rsd
from discourse_plugins.formats.text import SIZE_LIMIT, read_text
from discourse_plugins.structures.tree import RstNode


def rs3(*lines):
    relations = '<rel name="cause" type="rst"/><rel name="list" type="multinuc"/><rel name="both"/>'
    header = f"<header><relations>{relations}</relations></header>"
    return "\n".join([f"<rst>{header}<body>", *lines, "</body></rst>\n"])


def segment(id, text, parent="", relation="cause"):
    link = f' parent="{parent}" relname="{relation}"' if parent else ""
    return f'<segment id="{id}"{link}>{text}</segment>'


def pdtb_row(**cells):
    cells = {"f0": "Implicit", "f14": "0..7", "f20": "8..18", "f31": "8"} | cells
    return "|".join(cells.get(f"f{index}", "") for index in range(34)) + "\n"


def rsd_row(id, head, relation="cause_r", height="_"):
    return f"{id}\tedu {id}\t{height}\t_\t_\t_\t{head}\t{relation}\t_\t_\n"


def conll(*marks):
    rows = "".join(f"{number}\tword\t{mark}\n" for number, mark in enumerate(marks))
    return f"# begin document\n{rows}# end document\n"


DIS = """( Root (span 1 2)
  ( Nucleus (leaf 1) (rel2par span) (text _!We left_!) )
  ( Satellite (leaf 2) (rel2par cause) (text _!the café._!) )
)
"""
RAW = "We left the café. "
SAMPLES = {
    "rs3": '<?xml version="1.0"?>\n' + rs3(segment(1, "We\nleft"), segment(2, "the café.", 1)),
    "dis": DIS,
    "rsd": rsd_row(1, 0, "ROOT") + rsd_row(2, 1).replace("edu", "café"),
    "pdtb": pdtb_row(f7="café") + pdtb_row(f0="EntRel"),
    "conll": "#begin document (d); part 000\nd 0 0 We (1\nd 0 1 two 1)\n\nd 0 0 café (1)\n"
    "#end document\n",
    "jsonl": '{"text": "café"}\n{"edus": ["a", "b"]}\n',
    "json": '{\n  "text": "café",\n  "edus": [\n    [0, 4]\n  ]\n}\n',
}
SAVED_AS = {
    "bom": lambda text: "\ufeff" + text,
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last newline": str.rstrip,
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        raw = tmp_path / "raw.txt"
        raw.write_text(RAW + " ", options.get("encoding", "utf-8"), "replace")
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents(tmp_path / name, raw=raw, **options))

    return read


@pytest.mark.parametrize("extension", SAMPLES)
class TestEveryReader:
    @pytest.mark.parametrize("way", SAVED_AS)
    def test_ways_of_saving_read_alike(self, read, extension, way):
        name, text = f"d.{extension}", SAMPLES[extension]
        assert read(name, SAVED_AS[way](text)) == read(name, text) != []

    def test_the_content_tells_the_format(self, read, extension):
        assert read("d.txt", SAMPLES[extension]) == read(f"d.{extension}", SAMPLES[extension])

    @pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
    def test_other_encodings_must_be_named(self, read, extension, encoding):
        name, text = f"d.{extension}", SAMPLES[extension]
        assert read(name, text.encode(encoding), encoding=encoding) == read(name, text)
        with pytest.raises(FormatError, match=rf"{name}:\d+: .*--encoding"):
            read(name, text.encode(encoding))

    def test_an_empty_file_does_not_pass_in_silence(self, read, extension):
        notes = []
        read(f"d.{extension}", "\ufeff\n", on_note=notes.append, on_error=lambda error: None)
        assert [note.rpartition("/")[2] for note in notes] == [f"d.{extension}: the file is empty"]

    def test_a_file_cut_anywhere_is_read_or_refused(self, read, extension):
        text, errors = SAMPLES[extension], []
        for end in range(0, len(text), 3):
            read(f"d.{extension}", text[:end], on_error=errors.append)
        assert errors
        assert all(str(error.file).endswith(f"d.{extension}") for error in errors)


@pytest.mark.parametrize(
    ("extension", "text", "message"),
    [
        ("rs3", rs3(segment(1, "a", 2), segment(2, "b", 1)), ":2: segment 1 .* cycle"),
        ("rs3", rs3(segment(1, "a"), segment(2, "b", 7)), ":3: segment 2 .* 7, which is missing"),
        ("rs3", "\n" + rs3(segment(1, "a & b")), ":3: the XML is broken.*&amp;"),
        ("rs3", rs3(segment(1, "a"), segment(1, "b")), ":3: segment 1 has the same id"),
        ("rs3", rs3(segment(1, "a"), segment(2, "b"), segment(3, "c", 1)), "EDU 2 lies between"),
        ("rs3", '<!DOCTYPE rst [<!ENTITY e "text">]>' + rs3(segment(1, "&e;")), "entity 'e'"),
        ("rs3", '<!DOCTYPE rst [<!ENTITY e SYSTEM "raw.txt">]>' + rs3(), "never expanded"),
        ("rs3", '<!DOCTYPE rst SYSTEM "raw.txt">' + rs3(segment(1, "&e;")), "never expanded"),
        ("dis", DIS.replace("leaf 2", "leaf 5"), ":3: this Satellite is numbered wrongly"),
        ("dis", DIS.replace("Nucleus", "Satellite"), ":1: this Root has no Nucleus"),
        ("dis", DIS.replace("Satellite", "Moon"), ":3: expected a node"),
        ("dis", DIS[:-2], ":1: this Root is never closed"),
        ("rsd", rsd_row(1, 2) + rsd_row(2, 1), ":1: .* cycle"),
        ("rsd", rsd_row(1, 9), ":1: the head 9 is missing"),
        ("rsd", rsd_row(1, 0) + rsd_row(2, 0) + rsd_row(3, 1), ":3: .* crosses"),
        ("rsd", rsd_row(1, 0) + rsd_row(2, 1, "cause"), ":2: .* _r"),
        ("pdtb", pdtb_row() + pdtb_row(f20="8..99"), ":2: the span 8..99 ends past"),
        ("pdtb", pdtb_row(f14="7-9"), ":1: '7-9' is not a span"),
        ("pdtb", "Implicit|a|b\n", ":1: a PDTB-3 row has 34 fields"),
        ("pdtb", "My corpus" + "|" * 33 + "\n" + pdtb_row(), ":1: the row 'My corpus' has neither"),
        ("dis", DIS + "The end", ":3: this text is not closed .* only brackets and nodes after"),
        ("conll", conll("_", "(4"), r":3: \(4 opens a mention that is never closed"),
        ("conll", conll("4)"), r":2: 4\) closes a mention that was never opened"),
        ("conll", conll("B-PER"), ":2: 'B-PER' is not a coreference mark"),
        ("conll", "#begin document (d)\n" + conll("_"), ":1: this document has no #end"),
        ("json", '{\n  "text": "a",\n  "edus": ]\n}', ":3: this is not JSON"),
        ("json", "[" * 5000, "nested too deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_refused_with_its_line_and_cause(read, extension, text, message):
    with pytest.raises(DiscourseError, match=message):
        read(f"d.{extension}", text)


@pytest.mark.parametrize(
    ("declared", "real"),
    [("ISO-8859-1",) * 2, ("windows-1252",) * 2, ("UTF-16",) * 2, ("ISO-8859-1", "utf-8")],
)
def test_rs3_follows_its_declaration_unless_it_was_saved_again_as_utf_8(read, declared, real):
    xml = f'<?xml version="1.0" encoding="{declared}"?>\n' + rs3(segment(1, "café"))
    assert read("d.rs3", xml.encode(real))[0].text == "café"


@pytest.mark.parametrize("declared", ["Shift_JIS", "nonsense"])
def test_rs3_in_an_encoding_that_the_parser_lacks_needs_the_option(read, declared):
    xml = f'<?xml version="1.0" encoding="{declared}"?>\n' + rs3(segment(1, "雨"))
    with pytest.raises(FormatError, match="--encoding"):
        read("d.rs3", xml.encode("shift_jis"))
    assert read("d.rs3", xml.encode("shift_jis"), encoding="shift_jis")[0].text == "雨"


def test_the_numbers_of_an_excerpt_may_start_anywhere():
    assert read_dis(DIS.replace("1", "8").replace("2)", "9)")) == read_dis(DIS)
    excerpt = rsd_row(5, 0, "ROOT") + rsd_row(6, 5)
    assert read_rsd(excerpt).rst == (RstNode((0, 2), 1, "NS", "cause"),)
    with pytest.raises(FormatError, match="the head 4 is missing"):
        read_rsd(rsd_row(5, 4))


def test_a_bad_record_in_a_json_list_is_named(read):
    errors = []
    text = '[\n {"text": "a"},\n\n {"Text": "b"}, {"text": "c"}\n]'
    assert len(read("d.json", text, on_error=errors.append)) == 2
    assert 'd.json:4: record 2: the object has no "text", but it has "Text"' in str(errors[0])


def test_rs3_order_titles_and_two_satellites():
    document = read_rs3(
        rs3(segment(9, "Title"), segment(3, "a", 5), segment(5, " b "), segment(1, "c", 5))
    )
    assert document.text == "Title a b c"
    assert [child.nuclear for child in document.annotated_rst[0].children] == [False, True, False]
    assert document.rst == (RstNode((1, 4), 2, "SN", "cause"), RstNode((2, 4), 3, "NS", "cause"))


def test_rs3_paragraph_marks_and_empty_segments():
    notes = []
    text = rs3(segment(1, "##### a"), segment(2, "##### b"), segment(3, "", 2))
    assert read_rs3(text, note=notes.append).text == "a\n\nb [empty]"
    assert notes == ["EDU 3 has no text, and reads as [empty]"]


@pytest.mark.parametrize(
    ("first", "second", "kind", "nuclearity"),
    [
        ("List", "List", "span", "NN"),
        ("undeclared", "undeclared", "multinuc", "NN"),
        ("list", "cause", "multinuc", "NS"),
        ("cause", "both", "span", "SN"),
        ("cause", "Span", "span", "SN"),
    ],
)
def test_rs3_tells_nuclei_from_satellites(first, second, kind, nuclearity):
    group = f'<group id="3" type="{kind}"/>'
    document = read_rs3(rs3(segment(1, "a", 3, first), segment(2, "b", 3, second), group))
    assert [node.nuclearity for node in document.rst] == [nuclearity]


def test_dis_text_with_brackets_paragraphs_and_stray_marks():
    text = DIS.replace("We left_!) )", "We :) left ((<P>_!) )//TT_ERR").replace("the ", "the<P>")
    document = read_dis(text)
    assert document.text == "We :) left ((\n\nthe\n\ncafé."
    assert read_dis(write_document(document, "dis")) == document


def test_rsd_heights_order_the_satellites():
    def top(left, right):
        text = rsd_row(1, 2, height=left) + rsd_row(2, 0, "ROOT") + rsd_row(3, 2, height=right)
        return read_rsd(text).rst[0].nuclearity

    assert (top(1, 0), top(0, 1)) == ("SN", "NS")


def test_invisible_text_counts_as_none():
    assert read_rs3(rs3(segment(1, "\u200b"), segment(2, "b\u200b"))).text == "[empty] b\u200b"
    (document,) = read_conll(conll("(1)").replace("word", "\u200b"))
    assert document.text == "_"


def test_pdtb_keeps_every_field():
    text = pdtb_row(f2="Wr", f8="A.B", f10="so", f11="C.D", f14="0..2;3..7", f31="", f33="LINK1")
    document = read_pdtb(text, RAW)
    (relation,) = document.relations
    assert [span.text for span in relation.arg1] == ["We", "left"]
    assert (relation.sense, relation.other_senses, relation.link) == ("A.B", ("C.D",), "LINK1")
    assert write_document(document, "pdtb") == text


def test_pdtb_offsets_count_a_bom_and_crlf_as_one(read, tmp_path):
    (tmp_path / "ann" / "01").mkdir(parents=True)
    (tmp_path / "raw" / "01").mkdir(parents=True)
    (tmp_path / "ann/01/t.txt").write_text(pdtb_row(f14="1..3", f20="4..8"))
    (tmp_path / "raw/01/t.txt").write_bytes("\ufeffWe\r\nleft".encode())
    (document,) = read_documents(tmp_path)
    assert [document.relations[0].arg1[0].text, document.relations[0].arg2[0].text] == [
        "We",
        "left",
    ]


def test_conll_columns_parts_and_repeated_mentions():
    rows = "d 1 0 We PRP (S* - - - Ana * (1(1)|(1)\nd 1 1 two CD *) - - - Ana * 1)\n"
    (document,) = read_conll(f"#begin document (d); part 001\n{rows}#end document")
    assert document.id == "d-part001"
    assert document.clusters == (((0, 2), (0, 2), (0, 6)),)
    assert document.word_tags["speaker"] == ("Ana", "Ana")
    assert list(read_conll(write_document(document, "conll"))) == [document]


def test_a_bad_conll_document_costs_only_itself(read):
    errors = []
    documents = read("d.json", conll("(1") + conll("(1)"), on_error=errors.append)
    assert ([document.id for document in documents], len(errors)) == (["d-2"], 1)


@pytest.mark.parametrize("bad", [b'{"text": ', b'{"text": 3}', b'{"text": "caf\xe9"}', b"title"])
@pytest.mark.parametrize("line", [1, 2, 3])
def test_a_bad_json_line_costs_only_itself(read, bad, line):
    lines, errors = ['{"text": "a\u2028b"}'.encode()] * 2, []
    lines.insert(line - 1, bad)
    documents = read("d.jsonl", b"\n".join(lines), on_error=errors.append)
    assert [document.text for document in documents] == ["a\u2028b"] * 2
    assert [error.line for error in errors] == [line]


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_json_list_of_documents(read, indent):
    documents = read("d.json", json.dumps([{"text": "a"}, {"text": "b"}], indent=indent))
    assert [(document.id, document.text) for document in documents] == [("d", "a"), ("d-2", "b")]


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "big.rs3", "wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with pytest.raises(InputError, match=r"big\.rs3: .*200 MB"):
        read_text(tmp_path / "big.rs3")
