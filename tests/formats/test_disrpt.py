import json
import random

import pytest

from discourse_plugins.errors import FormatError, InputError
from discourse_plugins.formats.conllu import read_conllu
from discourse_plugins.formats.files import format_of, read_documents, write_document
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.formats.rels import COLUMNS, read_rels
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode
from tests.cli.commands import run


def tok(name, words):
    """A word is followed by its last column, as in `We/Seg=B-seg`."""
    rows = (word.partition("/") for word in words.split())
    lines = [
        f"{n}\t{form}\t" + "_\t" * 7 + (misc or "_") for n, (form, _, misc) in enumerate(rows, 1)
    ]
    return "\n".join([f"# newdoc id = {name}", *lines, "", ""])


def segmented(name, *edus):
    words = (
        f"{word}/Seg={'O' if place else 'B-seg'}"
        for edu in edus
        for place, word in enumerate(edu.split())
    )
    return tok(name, " ".join(words))


def rels(*rows):
    return "".join("\t".join(row) + "\n" for row in (COLUMNS, *rows))


def row(name, numbers1, numbers2, text1, text2, direction, label):
    units = numbers1, numbers2, text1, text2
    return name, *units, text1, text2, *units, direction, "none", label, label


def texts(spans):
    return [span.text for span in spans]


def scores(tmp_path, extension, gold, predicted):
    paths = [tmp_path / f"{side}.{extension}" for side in ("gold", "predicted")]
    for path, text in zip(paths, (gold, predicted), strict=True):
        path.write_text(text)
    return run("score", *map(str, paths), "--json")


WALK = segmented("walk", "We did n't go", "because it rained .") + segmented("b", "Hi .")
IF = tok("if", "If/Conn=B-conn so/Conn=I-conn ,/Conn=O then/Conn=B-conn go/Conn=O")
ROWS = [
    row("walk", "1-2,6-7", "3-5", "The path <*> was wet", '( " new', "1<2", "elaboration"),
    row("walk", "1-2,6-7", "20", "The path <*> was wet", "Ugh", "1>2", "cause"),
    row("b", "1", "2-3", "Go", "to win", "1<2", "purpose"),
]


def test_a_tok_file_has_edus_and_no_sentences_and_comes_back():
    walk, other = read_conllu(WALK)
    assert texts(walk.edus) == ["We didn't go", "because it rained."]
    assert not walk.has("sentences")
    assert write_document(walk, "tok") + write_document(other, "tok") == WALK


def test_tokens_get_ordinary_spacing_unless_the_file_records_its_own():
    words = 'A well - known " fix " , I \'m gon na say ( twice ) .'
    (document,) = read_conllu(tok("a", words))
    assert document.text == 'A well-known "fix", I\'m gonna say (twice).'
    assert texts(document.words) == words.split()
    assert next(read_conllu(tok("a", "Oh/SpaceAfter=No , no ."))).text == "Oh, no ."


def test_connectives_come_back():
    (document,) = read_conllu(IF)
    assert (texts(document.connectives), document.has("edus")) == (["If so", "then"], False)
    assert write_document(from_json(to_json(document)), "tok") == IF


def test_the_labels_of_earlier_years_are_read():
    (document,) = read_conllu(
        tok("a", "Go/BeginSeg=Yes as/BeginSeg=Yes|Seg=B-Conn if/Seg=I-Conn I")
    )
    assert (texts(document.edus), texts(document.connectives)) == (["Go", "as if I"], ["as if"])


def test_explicit_relations_give_the_connectives():
    relations = [
        Relation(
            "Explicit", [(12, 14)], [(3, 5)], "Contingency.Condition", connective=[(0, 2), (7, 11)]
        ),
        Relation("AltLex", [(12, 14)], [(3, 5)], "Contingency.Cause", connective=[(3, 5)]),
    ]
    written = write_document(Document("If so, then go", "if", relations=relations), "tok")
    assert written == IF.replace("I-conn", "O")


@pytest.mark.parametrize(("layer", "key"), [("edus", "Seg"), ("relations", "Conn")])
def test_parse_writes_the_same_tokens_with_its_own_labels(tmp_path, layer, key):
    given = segmented("a", "We", "did n't go to the U.S.", "e-mail fair because it rained .")
    (tmp_path / "a.tok").write_text(given)
    result = run("parse", str(tmp_path / "a.tok"), "--afresh", "--to", "tok", "--layers", layer)
    rows, wanted = ([line.split("\t") for line in t.splitlines()] for t in (result.stdout, given))
    assert [cells[:9] for cells in rows] == [cells[:9] for cells in wanted]
    labels = {cells[1]: cells[9] for cells in rows[1:-1]}
    assert {label.partition("=")[0] for label in labels.values()} == {key}
    if layer == "edus":
        assert [form for form, label in labels.items() if "B-" in label] == ["We", "because"]


def test_rels_give_pairs_with_gaps_and_come_back(tmp_path):
    walk, _ = read_rels(rels(*ROWS))
    assert walk.text == 'The path ( " new was wet\n\nUgh'
    first, second = walk.unit_pairs
    assert (texts(first.unit1), texts(second.unit2)) == (["The path", "was wet"], ["Ugh"])
    assert (first.direction, first.label) == ("1<2", "elaboration")
    as_json = run("convert", "-", stdin=rels(*ROWS)).stdout
    assert run("convert", "-", "--to", "rels", stdin=as_json).stdout == rels(*ROWS)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\t\t\n\n"),
        lambda text: "My relations\n" + text,
        lambda text: text.replace("doc\tunit1_toks", "Doc\tUnit1_Toks"),
        lambda text: text.replace("\nb\t", "\n" + rels() + "b\t"),
    ],
)
def test_ways_of_saving_rels_change_nothing(change):
    assert list(read_rels(change(rels(*ROWS)))) == list(read_rels(rels(*ROWS)))


def test_rels_are_known_by_their_header():
    assert format_of("pairs.tsv", rels(*ROWS)) == "rels"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("1>2", "up", 3, "dir is 'up'"),
        ("\t20\t", "\tx\t", 3, "no range of tokens"),
        ("\t20\t", "\t20-999999999\t", 3, "unit2_txt has 1"),
        ("\tUgh\t", "\t", 3, "columns"),
        ("\tdir\t", "\tway\t", 1, "no column dir"),
        (rels(), "", 1, "no .rels header"),
    ],
)
def test_broken_rels_are_refused_with_their_line(old, new, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        list(read_rels(rels(*ROWS).replace(old, new)))
    assert caught.value.line == line


def test_a_tree_is_written_as_pairs_of_head_edus():
    tree = [
        RstNode((0, 4), 3, "SN", "causal", fine_relation="causal-cause"),
        RstNode((0, 3), 2, "NN", "same-unit"),
        RstNode((0, 2), 1, "NS", "elaboration"),
    ]
    document = Document.from_edus([["Rain", "that fell", "froze,", "so I slid."]], "ice")
    (back,) = read_rels(write_document(document.replace(rst=tree), "rels"))
    assert [
        (pair.columns["unit1_toks"], pair.columns["unit2_txt"], pair.direction, pair.label)
        for pair in back.unit_pairs
    ] == [("1,4-5", "that fell", "1<2", "elaboration"), ("1,4-5", "so I slid .", "1>2", "causal")]
    assert back.unit_pairs[1].columns["orig_label"] == "causal-cause"


def test_each_member_of_a_list_is_paired_with_the_first():
    tree = [RstNode((start, 4), start + 1, "NN", "list") for start in range(3)]
    (back,) = read_rels(write_document(Document.from_edus(["abcd"]).replace(rst=tree), "rels"))
    assert [texts(pair.unit1 + pair.unit2) for pair in back.unit_pairs] == [
        ["a", later] for later in "bcd"
    ]


def test_parse_says_that_it_does_not_label_given_pairs():
    result = run("parse", "-", "--to", "rels", stdin=rels(*ROWS))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "sense classifier" in result.stderr


def test_segmentation_is_the_f1_of_the_marked_tokens(tmp_path):
    draw = random.Random(0)
    for _ in range(5):
        gold, found = ({n for n in range(30) if draw.random() < 0.3} for _ in range(2))
        files = [
            tok("a", " ".join(f"w/Seg={'B-seg' if n in side else 'O'}" for n in range(30)))
            for side in (gold, found)
        ]
        report = json.loads(scores(tmp_path, "tok", *files).stdout)
        wanted = 200 * len(gold & found) / (len(gold) + len(found))
        assert report["segmentation"]["f1"] == pytest.approx(wanted)


def test_a_connective_counts_only_if_its_whole_span_is_right(tmp_path):
    report = json.loads(scores(tmp_path, "tok", IF, IF.replace("I-conn", "B-conn")).stdout)
    assert report["connective_spans"] == pytest.approx(
        {"precision": 100 / 3, "recall": 50, "f1": 40}
    )


def test_labels_are_scored_by_accuracy_on_the_same_rows(tmp_path):
    gold = rels(*ROWS)
    guess = gold.replace("\tcause\n", "\tpurpose\n")
    report = json.loads(scores(tmp_path, "rels", gold, guess).stdout)
    assert report["unit_pairs"]["accuracy"] == pytest.approx(200 / 3)
    assert report["unit_pairs_by_label"]["purpose"]["precision"] == 50
    with pytest.raises(InputError, match="different pairs of units"):
        scores(tmp_path, "rels", gold, gold.replace("1>2", "1<2"))


def test_the_shared_tasks_files_come_back_row_for_row(gum):
    files = sorted(gum.parent.glob("corpora/disrpt/*/*_dev.[tr]*"))
    if not files:
        pytest.skip("DISRPT's files are other people's data and are not beside GUM")
    for file in files:
        written = run("convert", str(file), "--to", file.suffix[1:]).stdout
        rows, wanted = (
            [line for line in text.splitlines() if line and line[0] != "#"]
            for text in (written, file.read_text())
        )
        assert rows == wanted, file.name
        assert next(read_documents(file)).text
