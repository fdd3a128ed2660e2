"""Each score on a case worked out by hand."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from discourse_plugins.errors import InputError
from discourse_plugins.scoring.coreference import (
    cluster_counts,
    coreference_counts,
    coreference_scores,
    measure_figures,
)
from discourse_plugins.scoring.counts import total
from discourse_plugins.scoring.parseval import (
    parseval_counts,
    parseval_scores,
    rst_parseval_scores,
    scores_by_relation,
)
from discourse_plugins.scoring.segmentation import (
    segmentation_counts,
    segmentation_scores,
    sentence_scores,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.tree import RstNode


def parsed(edus, *nodes):
    rst = [RstNode((start, end), split, *labels) for start, split, end, *labels in nodes]
    return Document.from_edus([edus]).replace(rst=rst)


GOLD = parsed("abcd", (0, 2, 4, "NS", "cause"), (0, 1, 2, "NN", "joint"), (2, 3, 4, "SN", "time"))
GUESS = parsed("abcd", (0, 1, 4, "NS", "joint"), (1, 2, 4, "NS", "cause"), (2, 3, 4, "NS", "TIME"))


def test_original_parseval():
    # Shared spans: a-d, with the right nuclearity, and c-d, with the right relation.
    assert parseval_scores(parseval_counts(GOLD, GUESS)) == approx(
        {"span": 200 / 3, "nuclearity": 100 / 3, "relation": 100 / 3, "full": 0}
    )


def test_rst_parseval():
    # Gold:  ab N span, cd S cause, a N joint, b N joint, c S time, d N span.
    # Guess: bd S joint, cd S cause, a N span, b N span, c N span, d S time.
    assert rst_parseval_scores(parseval_counts(GOLD, GUESS)) == approx(
        {"span": 500 / 6, "nuclearity": 50, "relation": 100 / 6, "full": 100 / 6}
    )


def test_scores_by_relation():
    table = scores_by_relation(parseval_counts(GOLD, GUESS))
    assert {name: row["f1"] for name, row in table.items()} == {"cause": 0, "joint": 0, "time": 100}


def test_trees_over_different_edus_and_white_space():
    other = parsed(["a\n\u200b b", "c", "d"], (0, 1, 3, "NS", "cause"), (1, 2, 3, "SN", "time"))
    counts = parseval_counts(GOLD, other)
    assert parseval_scores(counts)["full"] == approx(80)  # 2 shared, of 3 and 2
    assert rst_parseval_scores(counts)["full"] == approx(80)  # 4 shared, of 6 and 4


def test_a_forest_has_no_invented_root_and_one_edu_adds_nothing():
    forest = GOLD.replace(rst=GOLD.rst[1:])
    counts = total([parseval_counts(GOLD, forest), parseval_counts(parsed("a"), parsed("a"))])
    assert parseval_scores(counts)["span"] == approx(80)
    assert rst_parseval_scores(counts)["span"] == approx(80)


def test_averages_are_micro():
    small = parsed("ab", (0, 1, 2, "NN", "joint"))
    counts = total([parseval_counts(GOLD, GUESS), parseval_counts(small, small)])
    assert parseval_scores(counts)["full"] == approx(25)


@pytest.mark.parametrize(("edus", "shown"), [("abxd", "'x d' .character 4"), ("abc", "its end")])
def test_different_texts_are_refused(edus, shown):
    with pytest.raises(InputError, match=shown):
        parseval_counts(GOLD, parsed(edus))


def test_boundaries_are_starts_the_first_included():
    gold = Document("a b c d", edus=[(0, 1), (2, 5), (6, 7)], sentences=[(0, 5), (6, 7)])
    guess = Document("\ufeffa  b c d", edus=[(0, 2), (2, 9)], sentences=[(0, 9)])
    counts = segmentation_counts(gold, guess)
    assert segmentation_scores(counts) == approx({"precision": 100, "recall": 200 / 3, "f1": 80})
    assert sentence_scores(counts)["f1"] == approx(200 / 3)


def clustered(*clusters):
    text = "abcdefghi"
    spans = [[(text.index(name), text.index(name) + 1) for name in one] for one in clusters]
    return Document(text, clusters=spans)


def test_coreference():
    scores = coreference_scores(
        coreference_counts(clustered("abc", "defg"), clustered("ab", "cd", "fghi"))
    )
    # MUC: 2 of 5 links each way. B³: recall 35/84, precision 1/2. CEAF-e: 4/5 + 1/2 over 2 and 3.
    assert scores == approx({"muc": 40, "b3": 500 / 11, "ceafe": 52, "conll": (92 + 500 / 11) / 3})


def test_repeating_a_mention_earns_nothing():
    gold = clustered("abc", "de")
    assert coreference_counts(gold, clustered("aab", "dea")) == coreference_counts(
        gold, clustered("ab", "de")
    )


def test_no_clusters_score_zero():
    assert coreference_scores(coreference_counts(clustered("ab"), clustered()))["conll"] == 0


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12))
def test_ceafe_finds_the_best_pairing(entities):
    gold, guess = (
        [{(at, at + 1) for at, pair in enumerate(entities) if pair[side] == e} for e in range(4)]
        for side in (0, 1)
    )
    best = max(
        sum(2 * len(a & b) / (len(a) + len(b)) for a, b in zip(gold, order, strict=True) if a)
        for order in permutations(guess)
    )
    recall = measure_figures(cluster_counts(gold, guess), "ceafe")["recall"]
    assert recall == approx(100 * best / sum(map(bool, gold)))
