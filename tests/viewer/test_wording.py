import pytest

from discourse_plugins.structures.document import Document
from discourse_plugins.viewer.addresses import addresses
from discourse_plugins.viewer.direction import direction, direction_within
from discourse_plugins.viewer.pdtb_meanings import sense_meaning
from discourse_plugins.viewer.rst_meanings import rst_meaning


@pytest.mark.parametrize(
    ("label", "predicate"),
    [
        ("causal-result", "gives the result of"),
        ("elaboration-additional", "says more about"),
        ("Evidence", "gives evidence for"),
        ("purpose_r", "gives the purpose of"),
        ("elaboration-object-attribute-e", "says more about"),
        ("my-own-{label}", "supports"),
    ],
)
def test_a_satellite_has_its_own_meaning_or_that_of_its_class(label, predicate):
    assert rst_meaning(label, multinuclear=False) == f"{{satellite}} {predicate} {{nucleus}}"


@pytest.mark.parametrize(
    ("sense", "meaning"),
    [
        ("Contingency.Cause+Belief.Reason+Belief", "{arg2} gives the reason for {arg1}"),
        ("contingency.condition.arg1-as-cond", "{arg1} gives a condition for {arg2}"),
        ("Comparison.Contrast.Juxtaposition", "{arg1} is in contrast with {arg2}"),
        ("Other", "{arg1} is related to {arg2}"),
    ],
)
def test_a_sense_has_the_meaning_of_its_finest_known_level(sense, meaning):
    assert sense_meaning(sense) == meaning


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He said: ברוכים הבאים לעיר העתיקה שלנו", "ltr"),
        ("שלום is how they greet you there.", "ltr"),
        ("Google הודיעה על מוצר חדש בשם Pixel", "rtl"),
        ("مرحبا بكم في online المدينة", "rtl"),
        ("12 + 3", "ltr"),
    ],
)
def test_a_text_runs_the_way_of_its_own_language(text, expected):
    assert direction(text) == expected


def test_a_part_runs_the_other_way_only_if_it_is_all_quotation():
    assert direction_within("ברוכים הבאים,", "ltr") == "rtl"
    assert direction_within("שלום means peace", "ltr") == "ltr"
    assert direction_within("(1)", "rtl") == "rtl"


def test_addresses_are_distinct_and_do_not_depend_on_the_order():
    documents = [Document(text, id) for text, id in ("xa", "yb", "zb", "w ")]
    assert addresses(documents)[0] == "a"
    assert addresses(documents) == addresses(documents[::-1])[::-1]
    assert len(set(addresses(documents * 2))) == 8
