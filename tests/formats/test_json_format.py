import copy
import datetime
import json

import pytest

from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import RstNode

NOTE = {
    "id": "note",
    "text": "Bo ran to win his race.",
    "sentences": [[0, 23]],
    "edus": [[0, 6], [7, 23]],
    "rst": [
        {"span": [0, 2], "split": 1, "nuclearity": "NS", "relation": "purpose", "confidence": 0.97}
    ],
    "relations": [{"type": "Implicit", "arg1": [[0, 6]], "arg2": [[7, 22]], "sense": "A.B"}],
    "clusters": [[[0, 2], [14, 17]]],
    "version": 1,
}
CHILDREN = [
    {"span": [0, 1], "nuclear": True, "relation": "span"},
    {"span": [1, 2], "nuclear": False, "relation": "purpose-goal"},
]
EXTRAS = {"connective": [[7, 9]], "other_senses": ["C"], "link": "L", "details": {"offset": "7"}}
EVERY_LAYER = NOTE | {
    "relations": [NOTE["relations"][0] | EXTRAS],
    "annotated_rst": [{"children": CHILDREN}],
    "inventory": [{"name": "joint", "multinuclear": True}],
    "words": [[0, 2]],
    "word_tags": {"pos": ["NNP"]},
    "mentions": [[0, 2]],
    "parses": ["(S Bo)"],
    "markup": "markdown",
    "meta": {"stars": 4},
    "blocks": [
        {"kind": "turn", "speaker": "Al", "span": [0, 23]},
        {"kind": "heading", "level": 1, "span": [0, 6]},
    ],
}


@pytest.mark.parametrize("obj", [NOTE, EVERY_LAYER, {"id": "", "text": "", "version": 1}])
def test_the_round_trip_adds_and_loses_nothing(obj):
    assert to_json(from_json(obj)) == obj


def test_whole_numbers_may_have_a_point():
    assert from_json(json.loads(json.dumps(EVERY_LAYER), parse_int=float)) == from_json(EVERY_LAYER)


def test_confidence_is_rounded():
    document = Document.from_edus(["ab"]).replace(rst=[RstNode((0, 2), 1, "NN", "x", 0.123456)])
    assert to_json(document)["rst"][0]["confidence"] == 0.1235


def test_text_comes_back_unchanged():
    text = "  We  met at noon.\r\n\r\nThen\u00a0she left 😀 — “quietly”. "
    assert to_json(from_json({"text": text}))["text"] == text


def test_edus_and_sentences_as_strings():
    document = from_json(
        {"edus": ["We met", ", twice.", "Hi"], "sentences": ["We met, twice."]}, "d"
    )
    assert (document.id, document.text) == ("d", "We met , twice. Hi")
    assert (document.edus, document.sentences) == (((0, 6), (7, 15), (16, 18)), ((0, 15),))
    assert from_json({"text": "a  b\na", "edus": ["a b", "a"]}).edus == ((0, 4), (5, 6))
    assert from_json({"edus": []}) == Document("", edus=[])


@pytest.mark.parametrize(
    ("obj", "message"),
    [
        ({"text": "a", "version": 2}, "version 2 .* Upgrade"),
        ({"sentence": "a"}, 'no "text"'),
        ({"edus": ["a", " "]}, r"edus\[1\] is empty"),
        ({"text": "a", "edus": ["b"]}, r"edus\[0\] is not in the text"),
        (NOTE | {"rst": [{"span": [0, 2]}]}, r'rst\[0\] has no "split"'),
        (NOTE | {"clusters": [[0, 2]]}, r"clusters\[0\]\[0\] must be two whole numbers"),
    ],
)
def test_messages_name_the_place(obj, message):
    with pytest.raises(FormatError, match=message):
        from_json(obj)


def places(value, path=()):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield *path, key
        if isinstance(value[key], dict | list):
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("wrong", [None, True, -1, 99, 0.5, "x", [], ["x"], [[]], {}])
def test_a_wrong_value_anywhere_is_refused_or_makes_a_sound_document(wrong):
    for *parents, last in places(EVERY_LAYER):
        inner = obj = copy.deepcopy(EVERY_LAYER)
        for key in parents:
            inner = inner[key]
        inner[last] = wrong
        try:
            document = from_json(obj)
        except DiscourseError:
            continue
        assert from_json(to_json(document)) == document


@pytest.mark.parametrize(
    "others",
    [
        {"stars": 1, "seen": None},
        {"markup": 0.15},
        {"markup": "latex"},
        {"meta": "from the web"},
        {"meta": {"stars": 1}, "stars": 2},
        {"blocks": 3},
        {"blocks": [{"kind": "paragraph", "span": [0, 99]}]},
        {"blocks": [{"kind": "item", "span": [0, 5]}, {"kind": "item", "span": [3, 9]}]},
        {"cluster_scope": "regional"},
    ],
)
def test_other_keys_and_values_that_make_no_layer_come_back_in_meta(others):
    document = from_json({"text": "It broke."} | others)
    assert (document.layers, document.meta) == (("meta",), others)
    assert to_json(from_json(to_json(document)))["meta"] == others


def test_other_keys_join_a_given_meta():
    document = from_json({"text": "a", "meta": {"stars": 1}, "shop": "b", "markup": "HTML"})
    assert (document.meta, document.markup) == ({"stars": 1, "shop": "b"}, "html")


def test_meta_is_written_as_valid_json():
    document = from_json({"text": "a", "stars": float("nan"), "day": datetime.date(2020, 1, 2)})
    assert to_json(document)["meta"] == {"stars": None, "day": "2020-01-02"}
