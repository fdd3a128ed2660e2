from dataclasses import replace
from random import Random

import pytest

from discourse_plugins.scoring.all_relations import all_relation_counts
from discourse_plugins.scoring.relations import relation_counts
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.viewer.matching import Match, match_chains, match_relations
from discourse_plugins.viewer.page import comparison_html


@pytest.mark.parametrize("all_relations", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_marked_relations_are_those_that_the_score_misses(seed, all_relations):
    random = Random(seed)
    text = Document.from_edus([["word,"] * 12]).replace(sentences=[(0, 35), (36, 71)])

    def analysis():
        relations = [
            Relation(
                random.choice(["Implicit", "Explicit"]),
                ((6 * at, 6 * at + random.choice([4, 5, 5])),),
                (text.edus[at + 1],),
                random.choice(["Contingency.Cause", "Comparison.Contrast"]),
            )
            for at in random.sample(range(11), 8)
        ]
        return text.replace(relations=relations)

    gold, predicted = analysis(), analysis()
    counts = (all_relation_counts if all_relations else relation_counts)(gold, predicted)
    key = ("all_relations", "all") if all_relations else ("arguments", "end_to_end")
    both = match_relations(gold, predicted, all_relations=all_relations)
    for side, matches in zip(("gold", "predicted"), both, strict=True):
        missed = counts[*key, side] - counts[*key, "matched"]
        assert sum(bool(match.difference) for match in matches) == missed


def test_a_relation_that_misses_by_a_word_is_paired_with_its_twin(orchard):
    first, *others = orchard.relations
    predicted = orchard.replace(relations=[*others, replace(first, arg1=((2, 37),))])
    of_gold, _ = match_relations(orchard, predicted, all_relations=False)
    assert of_gold == [Match(2, "arguments"), Match(0), Match(1)]


def test_a_model_is_judged_on_the_kind_of_relations_that_it_gives(orchard):
    between = Relation("Implicit", (orchard.edus[1],), (orchard.edus[2],), "Contingency.Cause")
    wider = orchard.replace(relations=[*orchard.relations, between])
    assert "<b>100.0</b> End-to-end F1" in comparison_html([wider], [orchard])
    assert "<b>85.7</b> All" in comparison_html([orchard], [wider])


def test_a_chain_is_paired_with_the_one_that_shares_most_mentions(orchard):
    frost, _, growers, berg = orchard.clusters
    predicted = orchard.replace(clusters=[frost, growers[:2], [*berg, growers[2]]])
    of_gold, of_predicted = match_chains(orchard, predicted)
    assert of_gold == [
        Match(0),
        Match(None, "missing", (0, 1)),
        Match(1, "mentions", (2,)),
        Match(2, "mentions"),
    ]
    assert of_predicted[2] == Match(3, "mentions", (3,))
