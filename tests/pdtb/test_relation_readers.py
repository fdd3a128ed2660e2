import json
import logging
import random
import shutil
from collections import Counter
from itertools import combinations

import pytest
from allennlp.data.dataset_readers.dataset_reader import DistributedInfo

from discourse_plugins.dataset_readers.clause_units import ClauseReader
from discourse_plugins.dataset_readers.sense_set import SenseSetReader
from discourse_plugins.dataset_readers.splits import FoldSplit, RandomSplit
from discourse_plugins.dataset_readers.tagging_set import SentenceSampler, TaggingSetReader
from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.formats.corpora.splits import USUAL_SPLITS
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.scoring.report import score_documents
from tests.training_tools import ROOT, SAMPLE

PDTB3 = ROOT / "fixtures" / "pdtb3"
TRAIN = str(SAMPLE / "train.jsonl")
TREE = "(S (NP (PRP We)) (VP (VBP do) (RB n't) (VP (VB go))) (. .))"


def pdtb_items(reader_class, folder=PDTB3, **settings):
    reader = reader_class(treebank=str(folder / "treebank"), whole_documents=False, **settings)
    return list(reader.read(str(folder / "train")))


def tokens(field):
    return [token.text for token in field.tokens]


def tagged(item):
    """The sentence's first word, and a character for each tag."""
    return tokens(item["text"])[0], "".join("-1i2j"[tag] for tag in item["tags"].tensor)


def test_a_sentence_comes_once_for_each_relation_or_once_with_no_tags(caplog):
    with caplog.at_level(logging.INFO):
        items = pdtb_items(TaggingSetReader)
    assert [tagged(item) for item in items] == [
        ("The", "1iiiiiiii2jjjj"),
        ('"', "-" * 17),
        ("The", "------"),
    ]
    assert "kept 1 of 4 relations" in caplog.text
    assert "1 (linked to an explicit relation)" in caplog.text
    assert "1 (not inside one sentence)" in caplog.text


def test_two_relations_repeat_their_sentence(tmp_path):
    relations = [
        {"type": "Implicit", "arg1": [[0, 1]], "arg2": [[2, 3]], "sense": "A.B"},
        {"type": "AltLex", "arg1": [[0, 1], [6, 7]], "arg2": [[2, 5]], "sense": "A.B"},
    ]
    file = tmp_path / "two.jsonl"
    file.write_text(json.dumps({"sentences": ["a b c d"], "relations": relations}))
    items = TaggingSetReader(whole_documents=False).read(str(file))
    assert [tagged(item)[1] for item in items] == ["12--", "12j1"]


def test_linked_relations_are_learnt_and_scored_on_request():
    assert ("The", "--1-2-") in map(tagged, pdtb_items(TaggingSetReader, keep_linked=True))
    for keep_linked, count in ((False, 1), (True, 2)):
        assert len(pdtb_items(SenseSetReader, keep_linked=keep_linked)) == count
        reader = ClauseReader(treebank=str(PDTB3 / "treebank"), keep_linked=keep_linked)
        gold = reader.documents(str(PDTB3 / "train"))
        details = score_documents(gold, gold)["relation_details"]
        assert details["arguments"]["both"]["gold"] == count


def test_the_sense_set_has_both_arguments_the_tree_and_the_level_2_sense():
    (item,) = pdtb_items(SenseSetReader, trees=True)
    words, split = tokens(item["text"]), item["arg1_lengths"].metadata
    assert (words[split - 1], words[split:]) == ("stock", ["to", "repay", "Brill", "Inc", "."])
    assert item["senses"].metadata == "Contingency.Purpose"
    assert tokens(item["tree"])[:3] == ["(ROOT", "(S", "(NP"]


@pytest.mark.parametrize(
    ("split", "sentences", "relations"),
    [("train", 10224, 1058), ("dev", 1575, 183), ("test", 1464, 179)],
)
def test_gum_counts(gum, split, sentences, relations):
    reader = TaggingSetReader(layers=["relations"], whole_documents=False)
    items = list(reader.read(str(gum / split)))
    assert sum(map(reader.holds_relation, items)) == relations
    assert len({id(item["offsets"]) for item in items}) == sentences


def test_gum_sense_set(gum):
    reader = SenseSetReader(layers=["relations", "parses"], trees=True, whole_documents=False)
    assert len(list(reader.read(str(gum / "test")))) == 179


def test_clause_units_end_at_arguments_and_are_no_part_of_the_gold():
    reader = ClauseReader(treebank=str(PDTB3 / "treebank"), cut_at_arguments=True)
    (instance,) = reader.read(str(PDTB3 / "dev"))
    units = [unit.text for unit in instance["examples"].metadata.document.edus]
    assert units == ["Tin fell", ",", "worrying miners", "."]
    assert not reader.documents(str(PDTB3 / "dev"))[0].has("edus")


def test_each_epoch_has_every_relation_and_a_new_share_of_the_empty_sentences():
    reader = TaggingSetReader(whole_documents=False)
    items = list(reader.read(TRAIN))
    full = {number for number, item in enumerate(items) if reader.holds_relation(item)}
    sampler = SentenceSampler(batch_size=4, empty_share=0.5)
    random.seed(0)
    epochs = [list(sampler.get_batch_indices(items)) for _ in range(2)]
    drawn = [{number for batch in batches for number in batch} for batches in epochs]
    assert drawn[0] != drawn[1]
    for batches, numbers in zip(epochs, drawn, strict=True):
        assert numbers >= full
        assert len(numbers - full) == round((len(items) - len(full)) / 2)
        assert len(batches) == sampler.get_num_batches(items)
        lengths = [[len(items[number]["text"]) for number in batch] for batch in batches]
        assert sum(max(row) * len(row) for row in lengths) < 1.2 * sum(map(sum, lengths))


def test_workers_get_as_many_batches_and_all_sentences_between_them():
    def share(rank, workers):
        reader = TaggingSetReader(whole_documents=False)
        reader._set_distributed_info(DistributedInfo(workers, rank))
        return list(reader.read(TRAIN))

    shares = [share(rank, 5) for rank in range(5)]
    assert len({SentenceSampler(1, 0.5).get_num_batches(items) for items in shares}) == 1
    assert {tagged(item) for items in shares for item in items} == set(map(tagged, share(0, 1)))


@pytest.mark.parametrize("split", [RandomSplit(), FoldSplit(0, 3), FoldSplit(4, 5)])
def test_copies_of_a_sentence_stay_on_one_side_of_a_split(split):
    def sentences(part, split):
        items = TaggingSetReader(split=split, whole_documents=False).read(f"{SAMPLE}/{part}.jsonl")
        return Counter(tuple(tokens(item["text"])) for item in items)

    own, dealt = ([sentences(part, how) for part in USUAL_SPLITS] for how in (None, split))
    assert dealt != own
    assert sum(dealt, Counter()) == sum(own, Counter())
    assert max(sum(dealt, Counter()).values()) > 1
    assert not any(one & other for one, other in combinations(dealt, 2))


def test_each_word_takes_the_preterminal_above_it():
    document = from_json(
        {"text": "Title\n\nWe don’t go.", "sentences": [[7, 19]], "parses": [TREE]}
    )
    (item,) = TaggingSetReader(trees=True).itemise(document).items
    labels = [tokens(item["tree"])[place] for place in item["preterminals"].tensor]
    assert tokens(item["text"]) == ["We", "don", "'", "t", "go", "."]
    assert labels == ["(PRP", "(VBP", "(RB", "(RB", "(VB", "(."]


@pytest.mark.parametrize("reader_class", [TaggingSetReader, SenseSetReader])
@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ({}, "this model reads parse trees, and the document has none"),
        ({"parses": [TREE]}, "tree 1 does not match its sentence: at word 2 the tree has 'do'"),
        (
            {"parses": [TREE], "words": [[0, 2], [3, 7], [7, 8]]},
            "does not match sentence 1: at word 2 the tree has 'do' and the text has 'left'",
        ),
        ({"parses": ["(S (NP We"]}, "in tree 1, a tree is never closed"),
    ],
)
def test_a_missing_or_wrong_tree_is_named(tmp_path, reader_class, layers, message):
    file = tmp_path / "notes.jsonl"
    file.write_text(json.dumps({"id": "n1", "sentences": ["We left."], "relations": [], **layers}))
    with pytest.raises(DiscourseError, match=rf"notes\.jsonl \(n1\): .*{message}"):
        list(reader_class(trees=True).read(str(file)))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("data/gold/02/wsj_0201", b"||40||", b"", r"wsj_0201:1: a PDTB-3 row has 34 fields"),
        ("data/gold/02/wsj_0201", b"40..59", b"40..999", r"wsj_0201:1: the span 40..999 ends past"),
        ("data/raw/02/wsj_0201", None, None, r"raw/02/wsj_0201: the raw text is missing"),
        ("data/raw/02/wsj_0201", b"owner", b"buyer", r"wsj_0201.mrg: tree 3 does not match"),
    ],
)
def test_a_damaged_corpus_is_refused_with_place_and_cause(tmp_path, file, old, new, message):
    folder = shutil.copytree(PDTB3, tmp_path / "pdtb3")
    if old:
        (folder / file).write_bytes((folder / file).read_bytes().replace(old, new))
    else:
        (folder / file).unlink()
    with pytest.raises(DiscourseError, match=message):
        pdtb_items(TaggingSetReader, folder)


@pytest.mark.parametrize("reader_class", [TaggingSetReader, SenseSetReader])
def test_training_data_without_relations_is_refused(reader_class):
    with pytest.raises(InputError, match=r"texts\.jsonl: there is no implicit relation"):
        list(reader_class(whole_documents=False).read(str(SAMPLE / "texts.jsonl")))


@pytest.mark.parametrize(("id", "place"), [("n1", "document 'n1': "), ("", "")])
def test_a_document_is_named_only_if_it_has_an_id(id, place):
    with pytest.raises(DiscourseError, match=f"^{place}a sense classifier labels"):
        SenseSetReader().text_to_instance(from_json({"id": id, "text": "We left."}))
