import csv
import json

import pytest
from typer.testing import CliRunner

from discourse_plugins.cli.main import build_app
from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats.files import write_document
from discourse_plugins.scoring import bootstrap
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode


def note(id="note", relation="purpose"):
    return Document(
        "Ana left early to catch her train.",
        id,
        sentences=[(0, 34)],
        edus=[(0, 14), (15, 34)],
        rst=[RstNode((0, 2), 1, "NS", relation)],
        relations=[Relation("Implicit", ((0, 14),), ((15, 33),), "Contingency.Purpose")],
        clusters=[[(0, 3), (24, 27)]],
    )


def run(*arguments):
    words = ["score", *map(str, arguments)]
    return CliRunner().invoke(build_app(("score",)), words, catch_exceptions=False)


@pytest.fixture
def score(tmp_path):
    def score(gold, predicted, *options):
        for name, side in (("gold.jsonl", gold), ("guess.jsonl", predicted)):
            (tmp_path / name).write_text("".join(map(write_document, side)))
        return run(tmp_path / "gold.jsonl", tmp_path / "guess.jsonl", *options)

    return score


def test_json_has_the_documented_keys(score):
    result = score([note("a"), note("b")], [note("b"), note("a", "cause")], "--json")
    report = json.loads(result.stdout)
    assert report["parseval"] == {"span": 100, "nuclearity": 100, "relation": 50, "full": 50}
    assert report["rst_parseval"] == {"span": 100, "nuclearity": 100, "relation": 75, "full": 75}
    assert report["coreference"] == dict.fromkeys(["muc", "b3", "ceafe", "conll"], 100)
    assert report["segmentation"]["f1"] == report["relations"]["f1"] == 100
    assert result.stderr == ""


def test_only_shared_layers_are_scored():
    report = score_documents([note("one")], [note("other").only("edus")])
    assert set(report) == {"segmentation", "veins", "documents", "notes"}


def test_tables_intervals_and_picture(score, tmp_path):
    picture = tmp_path / "new" / "senses.png"
    gold, guess = [note("a"), note("b")], [note("a", "[b]"), note("b")]
    result = score(gold, guess, "--intervals", "--confusion", picture)
    for shown in ("Original Parseval", "RST-Parseval", "[b]", "0.0 to 100.0", "gold clusters"):
        assert shown in result.stdout
    assert "only 2 document" in result.stderr
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_a_tagger_gets_no_tables_of_senses(score):
    tagged = note().replace(relations=[Relation("Implicit", ((0, 14),), ((15, 33),))])
    assert "Senses on" in score([note()], [note()]).stdout
    shown = score([note()], [tagged]).stdout
    assert "Argument order" in shown
    assert "Senses on" not in shown


def leaves(report, path=()):
    for name, value in report.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, name))
        else:
            yield (*path, name), value


def test_every_percentage_has_an_interval(score, monkeypatch):
    monkeypatch.setattr(bootstrap, "SAMPLES", 200)
    gold, guess = [note("a"), note("b")], [note("a"), note("b").replace(relations=[])]
    report = score_documents(gold, guess, intervals=True)
    bounds = dict(leaves(report.pop("intervals")))
    figures = {path: value for path, value in leaves(report) if isinstance(value, float)}
    assert bounds.keys() == figures.keys()
    assert all(low <= figures[path] <= high for path, (low, high) in bounds.items())
    # A resample is a twice, b twice, or one of each.
    assert bounds["relation_details", "tags", "B-Arg1", "recall"] == [0, 100]
    assert bounds["parseval_by_relation", "purpose", "f1"] == [100, 100]
    shown = score(gold, guess, "--intervals").stdout
    assert "50.0 (0.0 to 100.0)" in shown and "Senses on predicted arguments" in shown


def test_a_picture_needs_senses_and_a_pictures_name(score, tmp_path):
    with pytest.raises(DiscourseError, match="no confusion matrix"):
        score([note()], [note().only("edus")], "--confusion", tmp_path / "senses.png")
    assert score([note()], [note()], "--confusion", tmp_path / "gold.jsonl").exit_code == 2


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ("ab", "a", "missing for 'b'"),
        ("a", "ab", "no gold document for 'b'"),
        ("ab", "abb", "predicted side repeats the id 'b'"),
        ("aab", "ab", "gold side repeats the id 'a'"),
        ("a", "", "predicted side has no documents"),
    ],
)
def test_ids_must_pair(gold, predicted, message):
    with pytest.raises(DiscourseError, match=message):
        score_documents(map(note, gold), map(note, predicted))


def test_a_layer_that_one_prediction_lacks_is_missed_not_skipped():
    report = score_documents([note("a"), note("b")], [note("a"), note("b").replace(rst=None)])
    assert report["parseval"]["span"] == pytest.approx(200 / 3)
    assert report["notes"] == ["The prediction has no \"rst\" for 'b': all count as missed."]


def test_no_shared_layer_is_an_error():
    with pytest.raises(DiscourseError, match="gold has clusters, and the prediction has edus"):
        score_documents([note().only("clusters")], [note().only("edus")])


@pytest.mark.parametrize(
    ("fine", "coarse", "classes"),
    [("purpose-goal", "Purpose", "gum"), ("consequence-s-e", "cause", "rst-dt")],
)
def test_fine_names_against_classes(score, fine, coarse, classes):
    sides = [note(relation=fine)], [note(relation=coarse)]
    assert f"--classes {classes}" in score(*sides).stderr
    result = score(*sides, "--json", "--classes", classes)
    assert (json.loads(result.stdout)["parseval"]["full"], result.stderr) == (100, "")


def test_a_tokenised_tree_against_raw_text(tmp_path):
    tokenised = Document.from_edus([["Ana left early", "to catch her train ."]])
    (tmp_path / "gold.dis").write_text(write_document(tokenised.replace(rst=note().rst), "dis"))
    (tmp_path / "raw.json").write_text(write_document(note()))
    report = json.loads(run(tmp_path / "gold.dis", tmp_path / "raw.json", "--json").stdout)
    assert report["parseval"]["full"] == 100
    assert report["veins"]["clusters"] == "predicted"


def test_the_vein_figure():
    # c refers to b, and d to a. As a's satellite, b is closed to c; as its peer, it is open.
    def parsed(nuclearity):
        return Document(
            "a b c d",
            edus=[(0, 1), (2, 3), (4, 7)],
            rst=[RstNode((0, 3), 2, "NS", "r"), RstNode((0, 2), 1, nuclearity, "r")],
        )

    gold = parsed("NN").replace(clusters=[[(4, 5), (2, 3)], [(0, 1), (6, 7)]])
    guess = parsed("NS").replace(clusters=[[(4, 5), (6, 7)]])
    assert score_documents([gold], [guess])["veins"] == {
        "gold_tree": 100,
        "predicted_tree": 50,
        "clusters": "gold",
        "anaphors": 2,
    }


def chain(size, nodes):
    rst = [RstNode(span, split, "NS", "elaboration") for span, split in nodes]
    document = Document.from_edus([["it"] * size])
    return document.replace(rst=rst, clusters=[document.edus])


@pytest.mark.parametrize("format", ["json", "dis", "rs3"])
def test_a_chain_of_five_thousand_edus(tmp_path, format):
    size = 5000
    gold = chain(size, [((at, size), at + 1) for at in range(size - 1)])
    leaning_left = chain(size, [((0, end), end - 1) for end in range(2, size + 1)])
    (tmp_path / f"gold.{format}").write_text(write_document(gold, format))
    (tmp_path / "guess.json").write_text(write_document(leaning_left))
    report = json.loads(run(tmp_path / f"gold.{format}", tmp_path / "guess.json", "--json").stdout)
    # The two trees share their root and their leaves.
    assert report["parseval"]["span"] == pytest.approx(100 / (size - 1))
    assert report["rst_parseval"]["span"] == pytest.approx(100 * size / (2 * size - 2))
    assert report["veins"]["gold_tree"] == report["veins"]["predicted_tree"] == 100


def conll(path, **documents):
    lines = []
    for name, rows in documents.items():
        cells = [f"d\t0\t{at}\t{row[0]}\t{row[1:]}" for at, row in enumerate(rows.split())]
        lines += [f"#begin document ({name}); part 000", *cells, "#end document"]
    path.write_text("\n".join(lines))
    return path


def test_conll_is_paired_by_name_and_compared_by_word_position(tmp_path):
    key = conll(tmp_path / "key.txt", one="a(1) b- c(1)", two="d(1 e1) f(1)")
    response = conll(tmp_path / "response", two="x(4 x4) x(4)", one="x(2) x- x(2)")
    result = run(key, response, "--json")
    assert json.loads(result.stdout)["coreference"]["conll"] == 100
    assert "positions are used" in result.stderr
    with pytest.raises(DiscourseError, match="'one' has 3 words in gold and 2"):
        run(key, conll(tmp_path / "short", one="x(2) x(2)", two="x- x- x-"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a(1) b(1 c-", r"bad:3: \(1 opens a mention that is never closed"),
        ("a(1) b- c1)", r"bad:4: 1\) closes a mention that was never opened"),
    ],
)
def test_unbalanced_brackets_stop_the_score(tmp_path, rows, message):
    good = conll(tmp_path / "good", one="a(1) b- c(1)", two="d(1) e(1)")
    bad = conll(tmp_path / "bad", one=rows, two="d(1) e(1)")
    for sides in [(good, bad), (bad, good)]:
        with pytest.raises(DiscourseError, match=message):
            run(*sides)


def test_coreference_equals_the_reference_scorer(public_files):
    with open(public_files / "COREF_SCORES.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        paths = [public_files / row.pop(side) for side in ("key", "response")]
        found = json.loads(run(*paths, "--json").stdout)["coreference_details"]
        for column, value in row.items():
            measure, figure = column.split("_")
            assert found[measure][figure] == pytest.approx(100 * float(value), abs=1e-3), paths


def test_gum_is_right_against_itself(gum):
    report = json.loads(run(gum / "test", gum / "test", "--json").stdout)
    for section in ("parseval", "rst_parseval", "segmentation", "relations", "coreference"):
        assert list(report[section].values()) == pytest.approx([100] * len(report[section]))
    assert report["relation_details"]["arguments"]["both"]["gold"] == 179


def test_a_mention_in_two_entities_counts_once_and_is_noted():
    clusters = [[(0, 3), (24, 27), (28, 33)], [(9, 14), (28, 33)]]
    gold, guess = (note().replace(clusters=order) for order in (clusters, clusters[::-1]))
    report = score_documents([gold], [guess])
    assert report["coreference"] == dict.fromkeys(["muc", "b3", "ceafe", "conll"], 100)
    assert any("a mention that is in two entities in 'note'" in each for each in report["notes"])
