"""Whatever a model scores, its units and its tree follow the blocks."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.blocks import tree_constraints
from discourse_plugins.decoding.passages import TrainedLayer
from discourse_plugins.decoding.segments import Segmentation
from discourse_plugins.decoding.trees import parse
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.transitions import SHIFT, Constraints, State
from discourse_plugins.structures.tree import roots

SEGMENTER = TrainedLayer({"boundaries": lambda vectors: (vectors[1:],)})
SETTINGS = {
    "labels": ["joint", "organization"],
    "labels_by_nuclearity": [[0], [0], [0]],
    "pool_reduces": False,
}
PARTS = ["# a b", "## a b", "### a", "a b c", "- a b\n- c", "1. a\n   - b c\n2. d", "> a b\n>\n> c"]
seeds = st.integers(0, 2**32 - 1)


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=10), seeds)
def test_every_section_and_list_is_a_subtree_for_any_scores(parts, seed):
    generator = np.random.default_rng(seed)
    prose = Prose(Document("\n\n".join(parts), markup="markdown")).document
    words = Words(prose.text)
    vectors = generator.normal(size=(len(words), 3))
    document = analyse(prose, words, [vectors], [Segmentation(SEGMENTER, words, prose)])
    edus = document.edus
    constraints = tree_constraints(words, document, words.covering(edus))
    nodes = parse(len(edus), lambda state: generator.normal(size=6), SETTINGS, constraints)
    assert roots(document.replace(rst=nodes).rst, len(edus)) == [(0, len(edus))]

    by_span = {(edus[node.span[0]].start, edus[node.span[1] - 1].end): node for node in nodes}
    for block in document.blocks:
        assert block.span.start in {sentence.start for sentence in document.sentences}
        assert block.span.end in {sentence.end for sentence in document.sentences}
        assert block.kind == "paragraph" or block.span in {*by_span, *edus}
    headings = [block for block in document.blocks if block.kind == "heading"]
    for number, heading in enumerate(headings, 1):
        ends = (each.span.start for each in headings[number:] if each.level <= heading.level)
        end = len(prose.text[: next(ends, None)].rstrip())
        if end > heading.span.end:
            node = by_span[heading.span.start, end]
            assert (node.nuclearity, node.relation) == ("SN", "organization")
            assert edus[node.split - 1].end == heading.span.end


def reachable_trees(state, spans=frozenset()):
    legal = state.legal_actions()
    if not legal:
        yield spans
    # The three reduces give the same spans, so one of them is enough.
    for action in {action == SHIFT: action for action in legal}.values():
        made = set() if action == SHIFT else {state.node(action, "joint").span}
        yield from reachable_trees(state.after(action), spans | made)


@given(st.integers(2, 7), seeds)
def test_the_legal_actions_give_exactly_the_trees_that_have_the_subtrees(edu_count, seed):
    generator, trees = random.Random(seed), list(reachable_trees(State(edu_count)))
    wanted = {span for span in sorted(generator.choice(trees)) if generator.random() < 0.4}
    found = reachable_trees(State(edu_count, constraints=Constraints.of(wanted)))
    assert set(found) == {tree for tree in trees if wanted <= tree}


def test_a_model_without_the_label_gives_a_heading_its_own_best():
    settings = SETTINGS | {"labels": ["Joint", "Summary"], "labels_by_nuclearity": [[0], [1], [1]]}
    (node,) = parse(2, lambda state: np.zeros(6), settings, Constraints.of([], {(0, 1, 2)}))
    assert (node.nuclearity, node.relation) == ("SN", "Summary")
