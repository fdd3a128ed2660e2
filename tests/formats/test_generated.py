import re
import runpy
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from discourse_plugins.errors import InputError
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.formats.corpora.generated import lexicon
from discourse_plugins.formats.corpora.generated.texts import generate

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
held_out_cases = SimpleNamespace(**runpy.run_path(str(BENCHMARKS / "held_out_cases.py")))
GROUPS = {"he him his himself", "she her herself", "it its itself", "they them their themselves"}
GROUP_OF = {pronoun: group for group in GROUPS for pronoun in group.split()}
TRAINING_NAMES = {*lexicon.FIRST_NAMES["he"], *lexicon.FIRST_NAMES["she"], *lexicon.SURNAMES}
HELD_OUT_NAMES = {*held_out_cases.MEN, *held_out_cases.WOMEN, *held_out_cases.SURNAMES}
FRAME = {"a", "an", "the", "and", "but", "so", "to", "of", "in", "on", "is", "was", "that", "when"}


@pytest.fixture(scope="module")
def texts():
    return list(read_corpus("generated:3000"))


@pytest.fixture(scope="module")
def cases():
    return {half: [case for _, case in held_out_cases.cases(half)] for half in ("dev", "test")}


def tokens(text):
    """The text's words and marks, with every name and pronoun masked."""
    return tuple(
        "NAME"
        if word in TRAINING_NAMES or word in HELD_OUT_NAMES
        else "PRONOUN"
        if word.lower() in GROUP_OF
        else word.lower()
        for word in re.findall(r"\w+|\S", re.sub("[“”]", '"', text))
    )


def pattern(text):
    kept = {"NAME", "PRONOUN", "i", "you", "my", "me", *FRAME}
    return tuple(word if word in kept or not word.isalpha() else "_" for word in tokens(text))


def test_a_seed_gives_the_same_texts_and_another_gives_others(texts):
    assert list(generate(20)) == texts[:20]
    assert [each.text for each in read_corpus("generated:20:1")] != [t.text for t in texts[:20]]
    assert len({each.text for each in texts}) > 0.99 * len(texts)


def test_texts_are_finished_and_have_only_coreference(texts):
    for document in texts:
        assert not re.search(r"[\[\]{}<>|$#@~;]|  | [,.]|^[a-z]", document.text), document.text
        assert set(document.layers) - {"blocks"} == {"clusters"}
        assert all(turn.span.text.startswith(f"{turn.speaker}: ") for turn in document.blocks)


def test_a_chain_has_one_gender_and_takes_in_possessive_endings(texts):
    for document in texts:
        for chain in document.clusters:
            assert len({GROUP_OF.get(each.text.lower()) for each in chain} - {None}) <= 1
            assert not any(document.text.startswith("'s", each.end) for each in chain)


def test_a_name_or_noun_that_comes_back_is_in_one_chain(texts):
    for document in texts:
        chains = Counter(
            text
            for chain in document.clusters
            for text in {each.text.lower() for each in chain}
            if text.startswith("the ") or text.title() in TRAINING_NAMES
        )
        assert max(chains.values(), default=1) == 1, document.text


def test_roles_go_to_men_and_women_alike(texts):
    genders = Counter(
        group
        for document in texts
        for chain in document.clusters
        if chain[0].text.partition(" ")[2] in lexicon.ROLES
        for group in {GROUP_OF.get(each.text.lower()) for each in chain} - {None}
    )
    assert len(genders) == 2
    assert min(genders.values()) > 0.42 * genders.total()


@pytest.mark.parametrize("path", ["generated:", "generated:0", "generated:x", "generated:9999999"])
def test_a_bad_count_is_refused(path):
    with pytest.raises(InputError, match="generated:COUNT"):
        read_corpus(path)


def test_the_held_out_cases_share_no_name_or_pattern_with_the_texts(texts, cases):
    assert HELD_OUT_NAMES.isdisjoint(TRAINING_NAMES)
    assert HELD_OUT_NAMES.isdisjoint(re.findall(r"\w+", " ".join(each.text for each in texts)))
    seen = {pattern(each.text) for each in texts}
    assert [
        case.text for half in cases.values() for case in half if pattern(case.text) in seen
    ] == []


def test_the_halves_share_no_name_or_case(cases):
    dev, test = ({word for case in half for word in case.text.split()} for half in cases.values())
    assert HELD_OUT_NAMES.isdisjoint(dev & test)
    dev, test = ({tokens(case.text) for case in half} for half in cases.values())
    assert dev.isdisjoint(test)
