import logging
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.errors import DiscourseError, DocumentError, FormatError, InputError
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.formats.corpora.gum import read_gum
from discourse_plugins.formats.corpora.ontonotes import read_ontonotes
from discourse_plugins.formats.corpora.pdtb3 import read_pdtb3
from discourse_plugins.formats.corpora.rst_dt import read_rst_dt, stratified_sample
from discourse_plugins.structures.constituency import check_parse, read_parse
from discourse_plugins.structures.intra_sentential import intra_sentential

FIXTURES = Path(__file__).parents[2] / "fixtures"
RST_DT, PDTB3, ONTONOTES = FIXTURES / "rst_dt", FIXTURES / "pdtb3", FIXTURES / "ontonotes"
GOLD, RAW = "data/gold/02/wsj_0201", "data/raw/02/wsj_0201"
MRG = "treebank/parsed/mrg/wsj/02/wsj_0201.mrg"
SENTENCES = [
    "The café sold 1/2 of its stock to repay Brill Inc.",
    '"We can\'t wait . . . {much}," it said.',
    "The owner signed and left.",
]


def texts(spans):
    return [span.text for span in spans]


def ids(documents):
    return [document.id for document in documents]


def edit(file, old, new):
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))


@pytest.fixture
def pdtb3(tmp_path):
    return shutil.copytree(PDTB3, tmp_path / "pdtb3")


def test_rst_dt_has_classes_paragraphs_and_fine_labels():
    (document,) = read_rst_dt(RST_DT / "test")
    assert [node.relation for node in document.rst] == ["Evaluation", "Joint", "Joint"]
    assert document.annotated_rst[0].children[1].relation == "comment-e"
    assert texts(document.paragraphs) == [
        "Tin rose (a little), lead fell and zinc held.",
        "It was a dull day.",
    ]


def test_rst_dt_train_and_dev_divide_the_training_folder():
    train, dev = ids(read_rst_dt(RST_DT / "train")), ids(read_rst_dt(RST_DT / "dev"))
    assert len(dev) == 1
    assert sorted(train + dev) == ["file1", "wsj_9001", "wsj_9002"]
    main = RST_DT / "data" / "RSTtrees-WSJ-main-1.0"
    assert ids(read_corpus(main / "TRAINING")) == sorted(train + dev)
    assert ids(read_rst_dt(main)) == [*sorted(train + dev), "wsj_9003"]


@given(st.permutations(range(50)), st.integers())
def test_the_dev_sample_takes_one_document_from_each_band_of_sizes(sizes, seed):
    sample = stratified_sample(sizes, 0.1, seed)
    assert sorted(sizes[index] // 10 for index in sample) == [0, 1, 2, 3, 4]
    assert sample == stratified_sample(sizes, 0.1, seed)


def test_the_dev_sample_follows_its_seed_and_leaves_something_to_train_on():
    assert len(stratified_sample(range(347), 0.1, 0)) == 35
    assert stratified_sample(range(347), 0.1, 0) != stratified_sample(range(347), 0.1, 1)
    assert stratified_sample([5], 0.1, 0) == set()


def test_rst_dt_names_the_file_of_an_unknown_relation_and_ignores_hidden_files(tmp_path):
    copy = shutil.copytree(RST_DT, tmp_path / "rst_dt")
    (file,) = copy.rglob("wsj_9003.out.dis")
    file.with_name(f"._{file.name}").write_bytes(b"\x00\x05\xff")
    edit(file, b"comment-e", b"remark")
    with pytest.raises(FormatError, match=r"/wsj_9003\.out\.dis: 'remark' is not one of"):
        read_rst_dt(copy / "test")


def test_pdtb3_without_a_treebank():
    (document,) = read_pdtb3(PDTB3 / "train")
    assert document.layers == ("relations",)
    assert len(document.relations) == 4, "the rejected row is left out"
    assert texts(document.relations[0].arg1) == ["The café sold 1/2 of its stock"]


@pytest.mark.parametrize(
    "section, split",
    [("01", "dev"), ("02", "train"), ("20", "train"), ("21", "test"), ("22", "test"), ("24", None)],
)
def test_pdtb3_sections(pdtb3, section, split):
    name = f"wsj_{section}99"
    for kind, source in (("gold", GOLD), ("raw", RAW)):
        (pdtb3 / "data" / kind / section).mkdir(exist_ok=True)
        shutil.copy(pdtb3 / source, pdtb3 / "data" / kind / section / name)
    for each in ("train", "dev", "test", "all"):
        assert (name in ids(read_pdtb3(pdtb3 / each))) == (each in (split, "all"))


def test_pdtb3_trees_are_aligned_with_the_raw_text():
    (document,) = read_corpus(PDTB3 / "train", treebank=PDTB3 / "treebank")
    assert texts(document.sentences) == SENTENCES
    assert "|".join(texts(document.words)[10:19]) == "Inc.|\"|We|ca|n't|wait|. . .|{|much"
    assert document.parses[0].startswith("(ROOT (S (NP-SBJ-1 (DT The)")
    for sentence, tree in zip(document.sentences, document.parses, strict=True):
        words = [word for word in document.words if sentence.start <= word.start < sentence.end]
        check_parse(read_parse(tree), texts(words))
    assert [relation.sense for relation in intra_sentential(document)] == ["Contingency.Purpose"]
    assert len(intra_sentential(document, keep_linked=True)) == 2


@pytest.mark.parametrize(
    "file, old, new, cause, kept",
    [
        (MRG, b"stock", b"shares", "tree 1 .* word 7 the tree has 'shares' .* 'stock", [1, 2]),
        (MRG, b"(VB wait)", b"(VB stay)", "tree 2 does not match .*line 4 of the raw", [0, 2]),
        (MRG, b"owner", b"cook", "tree 3 does not match", [0, 1]),
        (RAW, b"left. ", b"left. He came back.", "no tree is left for .*'He came", [0, 1, 2]),
        (RAW, b"\n\nThe owner", b"\nOh. The owner", "tree 3 .* the text has 'Oh", [0, 1, 2]),
    ],
)
def test_a_tree_that_does_not_match_is_refused_or_costs_one_sentence(
    pdtb3, caplog, file, old, new, cause, kept
):
    edit(pdtb3 / file, old, new)
    with pytest.raises(DocumentError, match=rf"wsj_0201\.mrg: {cause}"):
        list(read_pdtb3(pdtb3 / "train", treebank=pdtb3 / "treebank"))
    (document,) = read_pdtb3(pdtb3 / "train", treebank=pdtb3 / "treebank", skip_mismatched=True)
    assert texts(document.sentences) == [SENTENCES[index] for index in kept]
    assert len(caplog.messages) == 1


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        (GOLD, b"|because|", b"", "gold/02/wsj_0201:2: a PDTB-3 row has 34 fields"),
        (RAW, b" and left", b"", "gold/02/wsj_0201:3: the span .* ends past"),
        (MRG, b"(VBD left) )", b"(VBD left)", r"wsj_0201\.mrg:19: a tree is never closed"),
        (RAW, None, None, "raw/02/wsj_0201: the raw text is missing"),
        (MRG, None, None, r"wsj_0201\.mrg: cannot be read"),
    ],
)
def test_pdtb3_faults_name_their_place(pdtb3, file, old, new, message):
    edit(pdtb3 / file, old, new) if old else (pdtb3 / file).unlink()
    with pytest.raises(DiscourseError, match=message):
        list(read_pdtb3(pdtb3 / "train", treebank=pdtb3 / "treebank"))


def test_a_wrong_treebank_folder_is_refused_at_once():
    with pytest.raises(InputError, match="does not hold the Penn Treebank"):
        read_pdtb3(PDTB3 / "train", treebank=RST_DT)


def test_ontonotes_parts_are_documents_in_ordinary_spelling():
    first, second = read_ontonotes(ONTONOTES / "train")
    assert ids([first, second]) == ["bc/talk/00/talk_0001", "bc/talk/00/talk_0001-part001"]
    assert texts(first.sentences) == ["Ida ( ten ) won .", "Did she smile ?"]
    assert [texts(cluster) for cluster in first.clusters] == [["Ida ( ten )", "she"]]
    assert set(first.word_tags["speaker"]) == {"Speaker#1"}
    assert ids(read_ontonotes(ONTONOTES / "dev")) == ["bc/talk/00/talk_0002"]
    assert list(read_corpus(ONTONOTES / "v4" / "data" / "train")) == [first, second]


def test_ontonotes_faults_name_their_place(tmp_path):
    copy = shutil.copytree(ONTONOTES, tmp_path / "ontonotes")
    (file,) = copy.rglob("talk_0001*")
    edit(file, b" 4)", b" -")
    with pytest.raises(FormatError, match=r"gold_conll:2: \(4 opens a mention"):
        list(read_ontonotes(copy / "train"))
    file.rename(file.with_suffix(".v4_gold_skel"))
    with pytest.raises(InputError, match=r"needs \*gold_conll files"):
        read_ontonotes(copy / "train")


@pytest.mark.parametrize("split", ["train", "dev", "test", "all", ""])
@pytest.mark.parametrize(
    "name, reader",
    [
        ("gum", read_gum),
        ("rst_dt", read_rst_dt),
        ("pdtb3", read_pdtb3),
        ("ontonotes", read_ontonotes),
    ],
)
def test_read_corpus_knows_each_layout(name, reader, split):
    documents = list(read_corpus(FIXTURES / name / split))
    assert documents
    assert documents == list(reader(FIXTURES / name / split))


def test_read_corpus_reads_other_folders_as_files(tmp_path):
    shutil.copytree(FIXTURES / "gum" / "rst" / "lisp_nary", tmp_path / "train")
    assert len(list(read_corpus(tmp_path / "train"))) == 3
    with pytest.raises(InputError, match="holds no corpus in a known layout"):
        read_corpus(tmp_path / "dev")
    with pytest.raises(InputError, match=r"\$GUM does not exist.*check that it is set"):
        read_corpus(tmp_path / "$GUM" / "dev")


def test_read_corpus_logs_each_kind_of_note_once(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    for name in "ab":
        (tmp_path / f"{name}.dis").write_text("( Root (leaf 1) (text _!_!) )")
    assert ids(read_corpus(tmp_path)) == ["a", "b"]
    assert caplog.messages == [f"{tmp_path / 'a.dis'}: EDU 1 has no text, and reads as [empty]"]


@pytest.mark.parametrize("corpus, name", [(RST_DT, "wsj_9003"), (ONTONOTES, "talk_0003")])
def test_an_empty_file_in_a_corpus_is_refused(tmp_path, corpus, name):
    copy = shutil.copytree(corpus, tmp_path / "corpus")
    next(copy.rglob(f"{name}*")).write_bytes(b"")
    with pytest.raises(FormatError, match=f"{name}.*: the file is empty"):
        list(read_corpus(copy / "test"))
