from dataclasses import replace

import pytest

from discourse_plugins import Block, Document, Relation, RstNode, from_json
from discourse_plugins.answers.rows import LONGEST_TEXT, TABLES
from tests.answers.marked import marked

TRIP = from_json(
    {
        "id": "trip",
        "text": "# Trip\n\n*Ana* left because [her train](x) was due.",
        "markup": "markdown",
        "meta": {"stars": 4},
        "sentences": [[2, 6], [8, 50]],
        "edus": [[2, 6], [8, 18], [19, 50]],
        "rst": [
            {"span": [0, 3], "split": 1, "nuclearity": "SN", "relation": "organization"},
            {"span": [1, 3], "split": 2, "nuclearity": "NS", "relation": "causal"}
            | {"fine_relation": "causal-cause", "confidence": 0.9},
        ],
        "relations": [
            {"type": "Explicit", "connective": [[19, 26]], "arg1": [[8, 18]], "arg2": [[27, 50]]}
            | {"sense": "Contingency.Cause", "fine_sense": "Contingency.Cause.Reason"}
        ],
        "clusters": [[[9, 12], [28, 31]]],
        "cluster_confidences": [[None, 0.97]],
    }
)


def cells(document, of, columns):
    return [tuple(row[name] for name in columns.split()) for row in document.rows(of)]


@pytest.mark.parametrize("of", TABLES)
def test_a_row_has_the_id_the_columns_and_the_meta(of):
    assert TRIP.rows(of)
    for row in TRIP.rows(of):
        assert list(row) == ["document", *TABLES[of].columns, "stars"]
        assert (row["document"], row["stars"]) == ("trip", 4)
    assert len(Document("Hello").rows(of)) == (of == "profile")


def test_edus_are_shown_without_markup_and_say_where_they_attach():
    assert cells(TRIP, "edus", "edu sentence text attached_to relation depth") == [
        (1, 1, "Trip", 2, "organization", 1),
        (2, 2, "Ana left", None, "", 2),
        (3, 2, "because her train was due.", 2, "causal", 2),
    ]


def test_an_edu_has_its_speaker():
    turns = [Block("turn", (0, 7), speaker="Bo"), Block("turn", (8, 15), speaker="Cy")]
    document = Document("Bo: Hi.\nCy: Go.\nEnd", blocks=turns, edus=[(4, 7), (12, 15), (16, 19)])
    assert cells(document, "edus", "speaker") == [("Bo",), ("Cy",), ("",)]


@pytest.mark.parametrize(
    ("relation", "fine", "expected"),
    [
        ("causal", "causal-cause", ("causal-cause", "because her train was due.", "Ana left")),
        ("causal", "causal-result", ("causal-result", "Ana left", "because her train was due.")),
        ("causal-result", None, ("causal-result", "Ana left", "because her train was due.")),
        ("causal", None, ("", "", "")),
    ],
)
def test_a_fine_label_says_which_side_is_the_cause(relation, fine, expected):
    document = TRIP.replace(rst=[RstNode((1, 3), 2, "NS", relation, fine_relation=fine)])
    assert cells(document, "rst", "relation nucleus") == [("causal", "Ana left")]
    assert cells(document, "rst", "fine_relation cause effect") == [expected]


def test_the_sides_of_a_node_go_by_its_nuclearity():
    def sides(nuclearity):
        document = Document.from_edus([["a", "b"]])
        document = document.replace(rst=[RstNode((0, 2), 1, nuclearity, "contingency")])
        return cells(document, "rst", "nucleus satellite second_nucleus satellite_role")[0]

    assert sides("SN") == ("b", "a", "", "condition")
    assert sides("NN") == ("a", "", "b", "")


@pytest.mark.parametrize(
    ("fine", "expected"),
    [
        ("Contingency.Cause.Reason", ("effect", "cause", "her train was due.")),
        ("Contingency.Cause.Result", ("cause", "effect", "Ana left")),
        ("Contingency.Condition.Arg2-as-cond", ("consequence", "condition", "")),
        ("Contingency.Condition.Arg1-as-cond", ("condition", "consequence", "")),
        ("Temporal.Asynchronous.Succession", ("later", "earlier", "")),
        (None, ("", "", "")),
    ],
)
def test_a_sense_with_a_direction_gives_each_argument_its_part(fine, expected):
    document = TRIP.replace(relations=[replace(TRIP.relations[0], fine_sense=fine)])
    assert cells(document, "relations", "connective fine_sense") == [("because", fine or "")]
    assert cells(document, "relations", "arg1_role arg2_role cause") == [expected]


def test_an_annotated_sense_is_split_into_its_levels_and_a_gap_is_marked():
    relation = Relation("Implicit", ((0, 1), (4, 5)), ((2, 3),), "Contingency.Cause.Result")
    assert cells(Document("a b c", relations=[relation]), "relations", "sense fine_sense arg1") == [
        ("Contingency.Cause", "Contingency.Cause.Result", "a … c")
    ]


def test_a_mention_has_its_chains_name():
    found = cells(TRIP, "mentions", "chain name text confidence")
    assert found == [(1, "Ana", "Ana", None), (1, "Ana", "her", 0.97)]


def test_a_name_has_no_pronoun_whose_owner_is_known():
    document = marked("{1 Greta} sold {2 {1 her} van}. {2 It} was old.")
    assert cells(document, "mentions", "name text")[-1] == ("Greta's van", "It")


def test_a_profile_has_rates_in_a_thousand_words_and_none_for_an_absent_layer():
    columns = "words tree_depth chains longest_chain rst_rate_causal rst_rate_joint"
    assert cells(TRIP, "profile", columns) == [(8, 2, 1, 2, 125, 0)]
    assert cells(TRIP.only("markup"), "profile", columns) == [(8, *[None] * 5)]
    assert TRIP.rows("profile")[0]["sense_rate_Contingency.Cause"] == 125


def test_meta_takes_no_columns_place_and_stays_flat():
    row = TRIP.replace(meta={"text": 1, "meta_text": 2, "tags": ["é"]}).rows("edus")[0]
    assert [row[name] for name in ("text", "meta_meta_text", "meta_text")] == ["Trip", 1, 2]
    assert row["tags"] == '["é"]'


def test_a_cell_fits_in_a_spreadsheet():
    [row] = Document.from_edus([["word " * 10_000]]).rows("edus")
    assert (len(row["text"]), row["text"][-1], row["end"]) == (LONGEST_TEXT, "…", 50_000)


def test_an_unknown_table_is_refused():
    with pytest.raises(ValueError, match="choose from edus"):
        TRIP.rows("trees")
