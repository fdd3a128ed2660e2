import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.decoding.chains import Chains, Mention
from discourse_plugins.decoding.clusters import quotation_numbers
from discourse_plugins.decoding.speakers import other_persons
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.block import TURN, Block
from discourse_plugins.structures.document import Document

HE, SHE, NOUN = Mention(group=1), Mention(group=2), Mention()


def name(text):
    return Mention(name=frozenset(text.split()))


def chains(whole_chains, *steps):
    made = Chains(whole_chains)
    for mention, scores in steps:
        made.add(mention, sorted(scores.items(), key=lambda pair: -pair[1]))
    return made


@pytest.mark.parametrize(
    ("steps", "by_links", "by_chains"),
    [
        # A pronoun stands between two names.
        ([(name("ivo"), {}), (HE, {0: 3}), (name("ken"), {1: 2})], [0, 0, 0], [0, 0, 2]),
        ([(name("ivo lund"), {}), (HE, {0: 3}), (name("lund"), {1: 2})], [0, 0, 0], [0, 0, 0]),
        ([(name("ivo lund"), {}), (HE, {0: 3}), (name("ken lund"), {1: 2})], [0] * 3, [0, 0, 2]),
        ([(name("robert"), {}), (HE, {0: 3}), (name("bob"), {1: 2, 0: 1})], [0] * 3, [0] * 3),
        # Unless one of the two is a speaker's.
        ([(name("ken"), {}), (name("ivo")._replace(speaker="ivo"), {0: 5})], [0, 0], [0, 1]),
        ([(name("ivo")._replace(speaker="ivo"), {}), (name("ken"), {0: 5})], [0, 0], [0, 1]),
        ([(name("ivo lund")._replace(speaker="i"), {}), (name("ivo"), {0: 5})], [0, 0], [0, 0]),
        # Two good members outweigh one that is a little better.
        (
            [(NOUN, {}), (NOUN, {}), (HE, {1: 3}), (HE, {2: 2, 1: 2, 0: 2.5})],
            [0, 1, 1, 0],
            [0, 1, 1, 1],
        ),
        # One member of the best chain is surely someone else.
        (
            [(NOUN, {}), (NOUN, {}), (HE, {1: 3}), (HE, {2: 2, 1: -9, 0: 1})],
            [0, 1, 1, 1],
            [0, 1, 1, 0],
        ),
        ([(Mention(speaker="ivo"), {}), (Mention(said_by="ivo"), {0: 5})], [0, 0], [0, 1]),
        ([(Mention(said_by="ivo"), {}), (Mention(speaker="ivo"), {0: 5})], [0, 0], [0, 1]),
        ([(Mention(said_by="ivo"), {}), (Mention(speaker="ken"), {0: 5})], [0, 0], [0, 0]),
    ],
)
def test_one_link_cannot_join_two_people(steps, by_links, by_chains):
    assert chains(False, *steps).entities == by_links
    assert chains(True, *steps).entities == by_chains


def test_a_confidence_sums_the_probabilities_of_the_chain_s_members():
    scores = {0: math.log(3), 1: math.log(4), 2: math.log(2)}
    made = chains(True, (NOUN, {}), (NOUN, {0: 900}), (NOUN, {}), (HE, scores))
    assert made.confidences == [None, pytest.approx(1), None, pytest.approx(0.7)]


mentions = st.sampled_from([HE, SHE, NOUN, name("a"), Mention(speaker="a"), Mention(speaker="b")])
rows = st.dictionaries(st.integers(0, 11), st.floats(-20, 20))


@given(st.booleans(), st.lists(st.tuples(mentions, rows), max_size=12))
def test_any_scores_give_chains_of_one_gender_and_speaker(whole_chains, steps):
    made = chains(whole_chains, *steps)
    for number, (entity, confidence) in enumerate(
        zip(made.entities, made.confidences, strict=True)
    ):
        assert confidence is None if entity == number else 0 <= confidence <= 1
        members = [step[0] for step, own in zip(steps, made.entities, strict=True) if own == entity]
        assert len({each.group for each in members} - {0}) <= 1
        assert len({each.speaker for each in members} - {None}) <= 1


def test_an_open_quotation_ends_with_its_paragraph():
    numbers = quotation_numbers(Words('a “b” c "d\n\ne "f" g'))
    assert numbers.tolist() == [0, 1, 1, 0, 0, 3, 3, 0, 4, 4, 0, 0]


def test_you_he_and_she_are_not_their_speaker_unless_they_are_quoted():
    text = 'I think she likes you, and "he" said it'
    words = Words(text)
    turn = Document(text, blocks=[Block(TURN, (0, len(text)), speaker="Ivo")])
    said = {words.forms[words.form_ids[at]]: by for at, by in other_persons(words, turn).items()}
    assert said == {"she": "ivo", "you": "ivo"}
