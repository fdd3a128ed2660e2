import pytest

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.relation_classes import (
    GUM_CLASSES,
    RST_DT_CLASSES,
    gum_class,
    rst_dt_class,
)


@pytest.mark.parametrize(
    "name, coarse",
    [("causal-result", "causal"), ("same-unit", "same-unit"), ("Joint-List", "joint")],
)
def test_gum_class(name, coarse):
    assert gum_class(name) == coarse


@pytest.mark.parametrize(
    "name, coarse",
    [
        ("consequence-s-e", "Cause"),
        ("attribution-n", "Attribution"),
        ("elaboration-object-attribute-e", "Elaboration"),
        ("comment-e", "Evaluation"),
        ("comment-topic", "Topic-Comment"),
        ("topic-comment-n", "Topic-Comment"),
        ("topic-shift", "Topic-Change"),
        ("TextualOrganization", "Textual-Organization"),
        ("Same-Unit", "Same-Unit"),
        ("purpose", "Enablement"),
        ("Temporal-Same-Time", "Temporal"),
    ],
)
def test_rst_dt_class(name, coarse):
    assert rst_dt_class(name) == coarse


def test_a_class_is_its_own_class():
    assert (len(GUM_CLASSES), len(RST_DT_CLASSES)) == (15, 18)
    assert tuple(map(gum_class, GUM_CLASSES)) == GUM_CLASSES
    assert tuple(map(rst_dt_class, RST_DT_CLASSES)) == RST_DT_CLASSES


@pytest.mark.parametrize("class_of", [gum_class, rst_dt_class])
@pytest.mark.parametrize("name", ["span", "same", "commentary"])
def test_an_unknown_name_is_refused(class_of, name):
    with pytest.raises(FormatError, match=f"'{name}' is not one of"):
        class_of(name)
