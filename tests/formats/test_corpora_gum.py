import logging
import re
import shutil
from pathlib import Path

import pytest

from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.formats.corpora.gum import read_gum
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.structures.intra_sentential import intra_sentential
from discourse_plugins.structures.relation_classes import GUM_CLASSES

GUM = Path(__file__).parents[2] / "fixtures" / "gum"
DEP = "dep/GUM_news_cafe.conllu"
DIS = "rst/lisp_nary/GUM_news_cafe.dis"
COREF = "coref/ontogum/conll/GUM_news_cafe.conll"
GOLD = "rst/gdtb/pdtb/gold/00/GUM_news_cafe"
RAW = "rst/gdtb/pdtb/raw/00/GUM_news_cafe"
CONST = "const/GUM_news_cafe.ptb"


def texts(spans):
    return [span.text for span in spans]


@pytest.fixture(scope="module")
def cafe():
    (document,) = read_gum(GUM / "train")
    return document


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(GUM, tmp_path / "gum")


def test_the_text_has_its_original_spacing(cafe):
    assert cafe.text == (
        "Café news\n\nZoë's café closed to save money. She paid (and couldn't), twice over."
    )
    assert texts(cafe.sentences)[:2] == ["Café news", "Zoë's café closed to save money."]
    assert texts(cafe.words)[12:17] == ["(", "and", "could", "n't", ")"]


def test_the_tree_has_classes_and_keeps_its_fine_labels(cafe):
    assert texts(cafe.edus)[1:3] == ["Zoë's café closed", "to save money."]
    assert [node.relation for node in cafe.rst] == ["organization", "context", "purpose"]
    root = cafe.annotated_rst[0]
    labels = [child.relation for child in root.children]
    assert labels == ["organization-heading", "span", "context-background"]


def test_clusters_and_mentions(cafe):
    assert [texts(cluster) for cluster in cafe.clusters] == [["Zoë's", "She"]]
    assert texts(cafe.mentions) == ["Café", "Zoë", "Zoë's café", "money", "She"]


def test_relations_are_moved_and_merged(cafe):
    implicit, explicit = cafe.relations
    assert texts(implicit.arg1 + implicit.arg2) == ["Zoë's café closed", "to save money."]
    assert implicit.sense == "Contingency.Purpose.Arg2-as-goal"
    assert implicit.other_senses == ("Contingency.Cause.Reason",)
    assert texts(explicit.arg1 + explicit.connective) == ["She paid", "twice over", "and"]
    assert "offset" not in explicit.details


def test_syntax(cafe):
    assert cafe.parses[0] == "(ROOT (NP (NN Café) (NN news)))"
    assert cafe.word_tags["xpos"][:3] == ("NN", "NN", "NNP")
    assert cafe.word_tags["deprel"][:2] == ("compound", "root")
    assert cafe.word_tags["head"][:4] == ("+1", "0", "+2", "-1")
    assert cafe.word_tags["head"][-1] == "<-8"


def test_splits_and_one_log_line_for_reddit(caplog):
    caplog.set_level(logging.INFO)
    every = [document.id for document in read_gum(GUM)]
    assert every == ["GUM_news_cafe", "GUM_fiction_rain", "GUM_news_snow"]
    assert sum("Reddit" in message for message in caplog.messages) == 1
    assert [document.id for document in read_gum(GUM / "all")] == every
    assert [document.text for document in read_gum(f"{GUM}/Dev/")] == ["It rained."]


def test_a_layer_that_is_not_wanted_is_not_opened(copy, cafe):
    for file in (COREF, GOLD, RAW, CONST):
        (copy / file).unlink()
    (document,) = read_gum(copy / "train", layers=["rst"])
    assert document == cafe.only("sentences", "words", "edus", "rst")
    with pytest.raises(InputError, match="no layer 'trees'"):
        read_gum(copy / "train", layers=["trees"])


@pytest.mark.parametrize("line_end", ["\r\n", "\n \n"])
def test_a_bom_crlf_and_blank_lines_change_nothing(copy, cafe, line_end):
    for file in ("splits.md", DEP, DIS, COREF, GOLD, CONST):
        text = (copy / file).read_text("utf-8")
        (copy / file).write_text(text.replace("\n", line_end), "utf-8-sig", newline="")
    assert list(read_gum(copy / "train")) == [cafe]


@pytest.mark.parametrize("file", [DEP, DIS, COREF, GOLD, RAW, CONST])
def test_a_missing_file_is_named(copy, file):
    (copy / file).unlink()
    with pytest.raises(InputError, match=re.escape(f"{copy / file}: cannot be read")):
        list(read_gum(copy / "train"))


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        (DIS, "money", "time", ": word 9 is 'time' here but 'money' in dep/"),
        (COREF, "money", "time", ": word 9 is 'time' here"),
        (RAW, " over .", "", ": word 20 is missing here but 'over'"),
        (CONST, "money", "time", ": the parse tree does not match sentence 2 "),
        (CONST, "(ROOT (NP (NN Café) (NN news)))", "(ROOT (NP (NN Café)", ":1: a tree is never"),
        (DIS, "purpose-goal", "aim", ": 'aim' is not one of GUM's relations"),
        (GOLD, "|in order|", "", ":1: a PDTB-3 row has 34 fields"),
        (DEP, "2\tnews\t", "2 news ", ":5: this is not a CoNLL-U row"),
        (DEP, "Entity=2)", "_", ":9: entity 2 is never closed"),
        (DEP, "Entity=2)", "Entity=9)", ":11: entity 9 is closed but was not opened"),
    ],
)
def test_a_fault_is_reported_in_its_file(copy, file, old, new, message):
    (copy / file).write_text((copy / file).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(DiscourseError, match=re.escape(f"{copy / file}{message}")):
        list(read_gum(copy / "train"))


@pytest.mark.parametrize(
    "path, message",
    [
        (GUM / "valid", "no split called 'valid'"),
        (GUM / "test2", "no documents in the split 'test2'"),
        (GUM / "absent" / "train", "absent: no such folder"),
        (GUM.parent / "train", "does not hold GUM"),
    ],
)
def test_a_wrong_path_is_refused_at_once(path, message):
    with pytest.raises(InputError, match=message):
        read_gum(path)


@pytest.mark.parametrize(
    "split, counts",
    [
        ("train", [177, 177_410, 10_224, 23_013, 1_058]),
        ("dev", [30, 28_119, 1_575, 3_634, 183]),
        ("test", [30, 28_397, 1_464, 3_518, 179]),
    ],
)
def test_the_release_has_its_known_counts(gum, split, counts):
    rows, classes = [], set()
    for document in read_gum(gum / split):
        layers = document.words, document.sentences, document.edus, intra_sentential(document)
        rows.append([1, *map(len, layers)])
        classes |= {node.relation for node in document.rst}
        source = (gum / "dep" / f"{document.id}.conllu").read_text("utf-8")
        assert texts(document.sentences) == re.findall(r"(?m)^# text = (.*)", source)
        after_first_sentence = source.partition("\n\n")[2]
        assert len(document.paragraphs) == 1 + after_first_sentence.count("# newpar\n")
        assert len(document.rst) == len(document.edus) - 1
    assert [sum(column) for column in zip(*rows, strict=True)] == counts
    assert classes == set(GUM_CLASSES)


def test_json_keeps_every_layer_of_the_release(gum):
    for document in read_gum(gum / "dev"):
        assert from_json(to_json(document)) == document
