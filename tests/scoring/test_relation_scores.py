"""The relation scores and the second paper's reports, on cases worked out by hand."""

from pytest import approx

from discourse_plugins.scoring.report import score_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation

TEXT = "a b c d e f g h i j k l m n"
CAUSE, PURPOSE, MANNER = "Contingency.Cause", "Contingency.Purpose", "Expansion.Manner"


def spans(pieces):
    """`"ab e"` is the words a to b, and the word e."""
    return tuple((TEXT.index(piece[0]), TEXT.index(piece[-1]) + 1) for piece in pieces.split())


def relation(arg1, arg2, sense=None, *others, type="Implicit", link=None):
    return Relation(type, spans(arg1), spans(arg2), sense, other_senses=others, link=link)


def document(*relations, sentences="af gj kl mn"):
    return Document(TEXT, sentences=sentences and spans(sentences), relations=relations)


def scores(gold, predicted, **options):
    return score_documents([gold], [predicted], **options)["relations"]


GOLD = document(
    relation("ab", "c", f"{CAUSE}.Reason", PURPOSE),
    relation("d f", "e", MANNER),
    relation("ij", "gh", PURPOSE),
    relation("k", "l", CAUSE),
    relation("m", "n", CAUSE, type="Explicit"),
    relation("af", "gj", CAUSE),
)
GUESS = document(
    relation("ab", "c", PURPOSE.upper()),  # right, by the second sense
    relation("d", "e", MANNER),  # half of Arg1
    relation("gh", "ij", PURPOSE),  # the roles swapped
    relation("k", "l", MANNER),  # the wrong sense
    relation("m", "n", CAUSE),  # explicit in gold
)
REPORT = score_documents([GOLD], [GUESS])
DETAILS = REPORT["relation_details"]


def totals(figures):
    return figures["gold"], figures["predicted"], round(figures["recall"] * figures["gold"] / 100)


def test_headline_figures():
    assert REPORT["relations"] == approx(
        {
            "arg1_f1": 400 / 9,
            "arg2_f1": 600 / 9,
            "sense_accuracy": 50,
            "first_sense_accuracy": 0,
            "sense_weighted_f1": 50,
            "f1": 200 / 9,
        }
    )
    assert totals(DETAILS["arguments"]["both"]) == (4, 5, 2)


def test_tags():
    # The first sentence counts twice, once for each relation: 20 words in all.
    assert {tag: totals(row) for tag, row in DETAILS["tags"].items()} == {
        "B-Arg1": (5, 5, 3),
        "I-Arg1": (2, 2, 1),
        "B-Arg2": (4, 5, 3),
        "I-Arg2": (1, 1, 0),
        "O": (8, 7, 6),
    }


def test_order_does_not_ask_for_exact_spans():
    assert totals(DETAILS["order"]["Arg1-Arg2"]) == (3, 5, 3)
    assert totals(DETAILS["order"]["Arg2-Arg1"]) == (1, 0, 0)


def test_the_hard_cases():
    assert totals(DETAILS["several_in_sentence"]["arg1"]) == (2, 2, 1)
    assert DETAILS["recall"] == {
        "discontinuous": {"arg1": 0, "arg2": 100, "both": 0, "end_to_end": 0, "gold": 1},
        "several_in_sentence": {"arg1": 50, "arg2": 100, "both": 50, "end_to_end": 50, "gold": 2},
    }


def test_arguments_by_sense():
    by_sense = {name: totals(row["arg1"]) for name, row in DETAILS["arguments_by_sense"].items()}
    assert by_sense == {CAUSE: (2, 3, 2), MANNER: (1, 1, 0), PURPOSE: (1, 1, 0)}


def test_senses_on_predicted_and_on_exact_arguments():
    predicted = DETAILS["senses"]["predicted_arguments"]
    assert (predicted["count"], predicted["accuracy"]) == (4, 75)
    assert predicted["weighted_f1"] == approx((2 * 100 + 200 / 3 + 0) / 4)
    exact = DETAILS["senses"]["exact_arguments"]
    assert exact["confusion"] == {CAUSE: {MANNER: 1}, PURPOSE: {PURPOSE: 1}}


def test_gold_is_right_against_itself_with_or_without_sentences():
    bare = GOLD.replace(sentences=None)
    for pair in [(GOLD, GOLD), (GOLD, bare), (bare, bare)]:
        assert set(scores(*pair).values()) == {100}
    assert "Gold has no sentences" in score_documents([bare], [bare])["notes"][0]


def test_two_rows_for_one_pair_of_arguments_are_one_relation():
    gold = document(relation("a", "b", CAUSE), relation("a", "b", MANNER))
    assert scores(gold, document(relation("a", "b", MANNER)))["f1"] == 100
    hedged = document(relation("a", "b", PURPOSE), relation("a", "b", CAUSE))
    assert scores(gold, hedged)["f1"] == 0


def test_a_gold_argument_is_matched_once():
    guess = document(relation("a", "b"), relation("a", "c"))
    assert scores(document(relation("a", "b", CAUSE)), guess)["arg1_f1"] == approx(200 / 3)


def test_white_space_does_not_divide_an_argument():
    gold = document(relation("ab", "c", CAUSE))
    assert scores(gold, document(relation("b a", "c", CAUSE)))["f1"] == 100


def test_a_lone_argument_counts():
    figures = scores(document(relation("a", "b", CAUSE)), document(relation("a", "")))
    assert (figures["arg1_f1"], figures["arg2_f1"]) == (100, 0)


def test_a_wrong_sentence_excuses_no_wrong_relation():
    right = relation("a", "b", CAUSE)
    guess = document(right, relation("f", "g", CAUSE), sentences="an")
    assert scores(document(right), guess)["f1"] == approx(200 / 3)


def test_linked_relations_count_on_request():
    free, linked = relation("k", "l", CAUSE), relation("a", "b", CAUSE, link="1")
    gold = document(free, linked, relation("a", "b", MANNER, type="Explicit", link="1"))
    assert scores(gold, document(free))["f1"] == 100
    assert scores(gold, document(free), keep_linked=True)["f1"] == approx(200 / 3)


def test_arguments_that_miss_only_by_edge_punctuation_get_a_note():
    def notes(arg2):
        gold, predicted = (
            Document("We left, to stay dry.", relations=[Relation("Implicit", ((0, 7),), (span,))])
            for span in ((9, 20), arg2)
        )
        return [note for note in score_documents([gold], [predicted])["notes"] if "edges" in note]

    assert notes((9, 21))[0].startswith("1 argument(s) differ")
    assert notes((9, 20)) == notes((12, 21)) == []
