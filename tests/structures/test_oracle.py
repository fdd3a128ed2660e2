from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.formats.corpora.gum import read_gum
from discourse_plugins.structures.oracle import Oracle
from discourse_plugins.structures.transitions import (
    REDUCE_NN,
    REDUCE_NS,
    REDUCE_SN,
    REDUCES,
    SHIFT,
    State,
)
from discourse_plugins.structures.tree import NUCLEARITIES, RstNode, top_down


@st.composite
def forests(draw, most_edus, most_trees):
    count = draw(st.integers(1, most_edus))
    cuts = draw(st.sets(st.integers(0, count), max_size=most_trees - 1))
    nodes, spans = [], list(pairwise(sorted({0, count, *cuts})))
    while spans:
        start, end = span = spans.pop()
        if end - start > 1:
            split = draw(st.integers(start + 1, end - 1))
            labels = draw(st.sampled_from(NUCLEARITIES)), draw(st.sampled_from("abc"))
            nodes.append(RstNode(span, split, *labels))
            spans += (start, split), (split, end)
    return top_down(nodes), count


def replayed(nodes, edu_count):
    oracle, state, built = Oracle(nodes, edu_count), State(edu_count), []
    for _, action in oracle.path():
        if action != SHIFT:
            built.append(state.node(action, oracle.gold_node(state).relation))
        state = state.after(action)
    assert state.next_edu == edu_count
    return top_down(built)


@given(forests(most_edus=30, most_trees=1))
def test_replaying_the_oracle_gives_back_the_tree(case):
    assert replayed(*case) == case[0]


@given(forests(most_edus=30, most_trees=5))
def test_a_forest_comes_back_with_its_roots_unjoined(case):
    assert replayed(*case) == case[0]


def test_replaying_the_oracle_gives_back_every_tree_of_gum(gum):
    documents = list(read_gum(gum, layers=["rst"]))
    assert len(documents) == 237
    for document in documents:
        assert len(document.rst) == len(document.edus) - 1
        assert replayed(document.rst, len(document.edus)) == document.rst, document.id


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_chain_of_5000_edus_needs_no_recursion(side):
    nodes = top_down(
        RstNode((0, i + 1), i, "NS", "a")
        if side == "left"
        else RstNode((i - 1, 5000), i, "NS", "a")
        for i in range(1, 5000)
    )
    assert replayed(nodes, 5000) == nodes


def test_the_actions_and_nuclear_edus_of_a_small_tree():
    nodes = [
        RstNode((0, 4), 2, "NN", "joint"),
        RstNode((0, 2), 1, "SN", "attribution"),
        RstNode((2, 4), 3, "NS", "purpose"),
    ]
    states, actions = zip(*Oracle(nodes, 4).path(), strict=True)
    assert actions == (SHIFT, SHIFT, REDUCE_SN, SHIFT, SHIFT, REDUCE_NS, REDUCE_NN)
    assert [node and node.head for node in states[-1].window()] == [1, 2, None]
    done = states[-1].after(REDUCE_NN)
    assert done.stack.top.head == 1
    assert done.legal_actions() == ()


def test_illegal_actions_are_refused():
    one_shifted = State(2).after(SHIFT)
    assert one_shifted.legal_actions() == (SHIFT,)
    assert one_shifted.after(SHIFT).legal_actions() == REDUCES
    with pytest.raises(ValueError, match="not legal"):
        one_shifted.after(REDUCE_NS)


@given(forests(most_edus=7, most_trees=1), st.randoms())
def test_off_the_gold_path_the_best_actions_lose_nothing_that_search_can_reach(case, random):
    nodes, count = case
    spans = {node.span for node in nodes}

    def worth(state, action):
        after = state.after(action)
        return (after.stack.top[:2] in spans) + reachable(after)

    @cache
    def reachable(state):
        moves = {SHIFT, REDUCE_NN} & set(state.legal_actions())
        return max((worth(state, action) for action in moves), default=0)

    oracle, state = Oracle(nodes, count), State(count)
    while state.legal_actions():
        assert {worth(state, action) for action in oracle.best_actions(state)} == {reachable(state)}
        state = state.after(random.choice(state.legal_actions()))
