"""LitBank, GAP and EWT."""

import re
import shutil
from pathlib import Path

import pytest

from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.formats.conll import write_conll
from discourse_plugins.formats.corpora.known import read_known_corpus
from discourse_plugins.formats.detokenising import detokenise

FIXTURES = Path(__file__).parents[2] / "fixtures"
FERRY = "litbank/12_the_ferry_brat.conll"
PASSAGES = "gap/gap-development.tsv"
WEB = "ewt/en_ewt-ud-train.conllu"


def read(path, **options):
    return list(read_known_corpus(FIXTURES / path, **options))


def texts(spans):
    return [span.text for span in spans]


def changed(folder, file, change):
    """A copy of the corpus with one file changed. Gives its training split."""
    corpus = shutil.copytree((FIXTURES / file).parent, (folder / file).parent)
    (folder / file).write_text(change((FIXTURES / file).read_text("utf-8")), "utf-8", newline="")
    return corpus / "train"


def test_litbank_has_ordinary_spacing_and_says_that_it_marks_only_some_entities():
    (ferry,) = read("litbank/train")
    assert texts(ferry.sentences) == [
        '"I can\'t wait," said Orla.',
        "Her brother's boat was late--as ever--and he knew it.",
    ]
    assert texts(ferry.words)[:4] == ['"', "I", "ca", "n't"]
    assert [texts(each) for each in ferry.clusters] == [["I", "Orla", "Her"], ["Her brother", "he"]]
    assert texts(ferry.mentions) == ["I", "Orla", "Her", "Her brother", "boat", "he"]
    assert ferry.cluster_scope == "marked_entities"
    assert set(ferry.layers) == {"sentences", "words", "clusters", "mentions", "cluster_scope"}


def test_litbank_keeps_its_singletons_as_conll(tmp_path):
    (ferry,) = read(FERRY)
    (tmp_path / "12_x_brat.conll").write_text(write_conll(ferry), "utf-8")
    assert read(tmp_path) == [ferry]


@pytest.mark.parametrize(
    "text",
    [
        "“ Who 's there ? ” she asked ( twice ) . / ‘ Nobody ! ’",
        '" Stay . / " Or go , " he said , " at once . "',
        "' It was the boys ' idea , ' said I ; ' 'T is true . '",
        "What _ is _ that ? / — Give ’ em $ 5 ...",
    ],
)
def test_detokenising_keeps_every_token(text):
    expected = {
        "“": "“Who's there?” she asked (twice). ‘Nobody!’",
        '"': '"Stay. "Or go," he said, "at once."',
        "'": "'It was the boys' idea,' said I; ''Tis true.'",
        "W": "What _is_ that? —Give ’em $5...",
    }[text[0]]
    joined, spans = detokenise([sentence.split() for sentence in text.split(" / ")])
    assert joined == expected
    assert [joined[start:end] for start, end in spans] == text.replace(" / ", " ").split()


def test_gap_marks_three_mentions_and_the_links_among_them():
    linked, neither = read("gap/train")
    assert texts(linked.mentions) == ["Mira Olsen", "Zoë Park", "she"]
    assert [texts(cluster) for cluster in linked.clusters] == [["Mira Olsen", "she"]]
    assert neither.clusters == () and texts(neither.mentions) == ["Ivan", "Karl", "he"]
    assert set(neither.layers) == {"clusters", "mentions", "cluster_scope"}
    assert neither.cluster_scope == "marked_mentions"


def test_ewt_has_syntax_and_no_discourse():
    review, mail = read("ewt/train")
    assert texts(review.paragraphs) == ["Great soup", "Don't miss it!"]
    assert (mail.text, texts(mail.sentences)) == ("Thanks. call me", ["Thanks.", "call me"])
    assert set(review.layers) == {"sentences", "words", "word_tags"}
    assert set(review.word_tags) == {"xpos", "deprel", "head"}
    assert review.word_tags["head"] == ("+1", "0", "+2", "+1", "0", "-1", "-2")


@pytest.mark.parametrize(
    "path, ids",
    [
        ("litbank/dev", ["24_the_mill_brat"]),
        ("litbank/test", ["37_the_inn_brat"]),
        ("litbank", ["12_the_ferry_brat", "24_the_mill_brat", "37_the_inn_brat"]),
        ("gap/dev", ["validation-1"]),
        ("gap/all", ["development-1", "development-2", "validation-1"]),
        ("ewt/dev", ["answers-1"]),
    ],
)
def test_splits(path, ids):
    assert [document.id for document in read(path)] == ids


@pytest.mark.parametrize(
    "path, message",
    [("gap/test", "no documents in the split 'test'"), ("ewt/valid", "no split called 'valid'")],
)
def test_a_wrong_split_is_refused_at_once(path, message):
    with pytest.raises(InputError, match=message):
        read_known_corpus(FIXTURES / path)


def test_one_file_is_read_as_its_corpus(tmp_path):
    assert read(FERRY) == read("litbank/train")
    assert read(shutil.copy(FIXTURES / PASSAGES, tmp_path / "mine.tsv")) == read("gap/train")
    assert read(WEB, layers=["word_tags"]) == read("ewt/train")
    assert read_known_corpus(FIXTURES / WEB) is None


@pytest.mark.parametrize("file", [FERRY, PASSAGES, WEB])
def test_a_folder_with_other_data_too_is_no_corpus(tmp_path, file):
    folder = changed(tmp_path, file, str).parent
    other = folder / f"other{Path(file).suffix}"
    other.write_text("id\ttext\n")
    assert read_known_corpus(folder) is None and read_known_corpus(other) is None


@pytest.mark.parametrize("file", [FERRY, PASSAGES, WEB])
def test_a_bom_crlf_and_blank_lines_change_nothing(tmp_path, file):
    path = changed(tmp_path, file, lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"))
    assert read(path) == read(Path(file).parent / "train")


def test_gap_with_a_title_and_in_other_letter_case(tmp_path):
    def retyped(text):
        return "My passages\n" + text.replace("TRUE", "True").replace("Pronoun", "PRONOUN")

    assert read(changed(tmp_path, PASSAGES, retyped)) == read("gap/train")


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        (FERRY, "\t1)", "\t", ":13: (1 opens a mention that is never closed"),
        (PASSAGES, "Tom wrote", "Tomas wrote", ":3: the text does not have 'he' at the Pronoun-"),
        (PASSAGES, "TRUE", "maybe", ":2: A-coref is 'maybe', not TRUE or FALSE"),
        (PASSAGES, "\tFALSE\tnone", "", ":2: this row has only 9 of GAP's columns"),
        (PASSAGES, "A-coref", "right", ": there is no header with GAP's columns"),
        (WEB, "\t2\tamod", "\t_\tamod", ":5: the head '_' is not a word number"),
    ],
)
def test_a_fault_is_reported_in_its_file(tmp_path, file, old, new, message):
    with pytest.raises(DiscourseError, match=re.escape(f"{tmp_path / file}{message}")):
        read(changed(tmp_path, file, lambda text: text.replace(old, new)))


@pytest.mark.parametrize(
    "path, counts",
    [
        ("litbank", [100, 210_532, 8_562, 29_103]),
        ("gap/train", [2_000, 0, 0, 6_000]),
        ("gap/dev", [454, 0, 0, 1_362]),
        ("ewt/dev", [318, 25_147, 2_001, 0]),
    ],
)
def test_the_releases_have_their_known_counts(gum, path, counts):
    if not (corpora := gum.parent / "corpora").is_dir():
        pytest.skip("the further corpora are other people's data, and are not beside GUM")
    rows = [
        (1, len(document.words), len(document.sentences), len(document.mentions))
        for document in read(corpora.absolute() / path)
    ]
    assert [sum(column) for column in zip(*rows, strict=True)] == counts
