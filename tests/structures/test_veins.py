import pytest

from discourse_plugins.structures.tree import RstNode
from discourse_plugins.structures.veins import accessible, heads, veins


def tree(*nodes):
    return [RstNode((start, end), split, kind, "r") for start, split, end, kind in nodes]


#            NS
#      SN          NN
#    0    NS     3    NS
#        1  2        4  5
WORKED = tree(
    (0, 3, 6, "NS"), (0, 1, 3, "SN"), (1, 2, 3, "NS"), (3, 4, 6, "NN"), (4, 5, 6, "NS")
)  # fmt: skip


def test_heads_follow_the_nuclei():
    found = heads(WORKED, 6)
    assert [found[span] for span in [(0, 6), (0, 3), (3, 6), (2, 3)]] == [(1,), (1,), (3, 4), (2,)]


def test_veins_of_a_tree_worked_by_hand():
    # EDU 1 sees the satellite to its left; its own right satellite, EDU 2, does not.
    assert list(veins(WORKED, 6)) == [(0, 1), (0, 1), (1, 2), (1, 3, 4), (1, 3, 4), (1, 3, 4, 5)]
    assert list(accessible(WORKED, 6)) == [(), (0,), (1,), (1,), (1, 3), (1, 3, 4)]


def test_a_left_satellite_keeps_the_marked_units():
    assert veins(tree((0, 1, 3, "SN"), (1, 2, 3, "SN")), 3)[1] == (0, 1, 2)


def test_each_tree_of_a_forest_has_its_own_veins():
    assert list(veins(tree((1, 2, 3, "NS")), 3)) == [(0,), (1,), (1, 2)]
    assert list(veins([], 0)) == []


@pytest.mark.parametrize("kind", ["NS", "SN", "NN"])
def test_a_chain_of_ten_thousand(kind):
    size = 10_000
    chain = tree(*((start, start + 1, size, kind) for start in range(size - 1)))
    assert veins(chain, size)[-1] == tuple(range(size))
    assert accessible(chain, size).holds(size - 1, 0)
    assert not accessible(chain, size).holds(5, 6)
