from itertools import pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.decoding.bio import (
    EDGE,
    TAGS,
    arguments_to_tags,
    tags_to_arguments,
    viterbi,
)
from discourse_plugins.modules.crf import BioCrf

NAMES = ["O", "B-Arg1", "I-Arg1", "B-Arg2", "I-Arg2"]


def is_legal(tags):
    names = ["O", *(NAMES[tag] for tag in tags)]
    return all(name[0] != "I" or before[1:] == name[1:] for before, name in pairwise(names))


def every_path(emissions, transitions):
    """The score of each legal sequence of tags."""
    return {
        tags: sum(emissions[word, tag] for word, tag in enumerate(tags))
        + sum(transitions[step] for step in pairwise([EDGE, *tags, EDGE]))
        for tags in product(TAGS, repeat=len(emissions))
        if is_legal(tags)
    }


@pytest.mark.parametrize(
    ("arg1", "arg2", "names"),
    [
        ([], [], "O O O O O"),
        ([(0, 2)], [(3, 5)], "B-Arg1 I-Arg1 O B-Arg2 I-Arg2"),
        ([(2, 5)], [(0, 2)], "B-Arg2 I-Arg2 B-Arg1 I-Arg1 I-Arg1"),
        ([(0, 1), (3, 5)], [(1, 3)], "B-Arg1 B-Arg2 I-Arg2 B-Arg1 I-Arg1"),
        ([(0, 1), (1, 3)], [(4, 5)], "B-Arg1 I-Arg1 I-Arg1 O B-Arg2"),
        ([(0, 5)], [(2, 3)], "B-Arg1 I-Arg1 B-Arg2 B-Arg1 I-Arg1"),
    ],
)
def test_arguments_as_tags(arg1, arg2, names):
    assert [NAMES[tag] for tag in arguments_to_tags(5, arg1, arg2)] == names.split()


def test_a_second_b_starts_a_second_span():
    tags = [NAMES.index(name) for name in ["B-Arg1", "I-Arg1", "B-Arg1", "O", "B-Arg2"]]
    assert tags_to_arguments(tags) == ([(0, 2), (2, 3)], [(4, 5)])


@given(st.lists(st.tuples(st.integers(1, 2), st.integers(1, 4)), max_size=8))
def test_arguments_come_back_from_their_tags(runs):
    arguments, role, end = ([], [], []), 0, 0
    for change, length in runs:
        role = (role + change) % 3
        arguments[role].append((end, end + length))
        end += length
    tags = arguments_to_tags(end, *arguments[1:])
    assert is_legal(tags)
    assert tags_to_arguments(tags) == arguments[1:]


@pytest.mark.parametrize("seed", range(20))
def test_viterbi_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)
    emissions = 3 * random.normal(size=(1 + seed % 5, len(TAGS)))
    transitions = 3 * random.normal(size=(EDGE + 1, EDGE + 1))
    paths = every_path(emissions, transitions)
    tags, score = viterbi(emissions, transitions)
    assert tuple(tags) == max(paths, key=paths.get)
    assert score == pytest.approx(max(paths.values()))


@pytest.mark.parametrize("width", [5, 6, 7, 8])
def test_crf_agrees_with_brute_force_whatever_the_padding(width):
    torch.manual_seed(width)
    crf = BioCrf()
    torch.nn.init.normal_(crf.transitions)
    lengths = [1, 2, 3, 4, 5]
    emissions = 2 * torch.randn(len(lengths), width, len(TAGS))
    mask = torch.arange(width) < torch.tensor(lengths).unsqueeze(1)
    tags = torch.from_numpy(arguments_to_tags(width, [(0, 2)], [(3, 5)])) * mask
    losses, decoded = crf(emissions, tags, mask), crf.decode(emissions, mask)
    for row, length in enumerate(lengths):
        paths = every_path(emissions[row, :length].numpy(), crf.transitions.detach().numpy())
        total = np.logaddexp.reduce(list(paths.values()))
        gold, best = tuple(tags[row, :length].tolist()), max(paths, key=paths.get)
        assert losses[row].item() == pytest.approx(total - paths[gold], abs=1e-4)
        assert decoded[row] == (list(best), pytest.approx(np.exp(paths[best] - total), abs=1e-4))
    losses.sum().backward()
    assert crf.transitions.grad.isfinite().all()
