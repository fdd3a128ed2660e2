import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.errors import DocumentError, FormatError
from discourse_plugins.structures.constituency import check_parse, read_parse, read_parses

TREE = "(S (NP-SBJ-1 (PRP We)) (VP (VBD left) (-LRB- -LRB-)))"

labels = st.sampled_from(["S", "NP-SBJ", "PRP$", "-LRB-", ","])
trees = st.recursive(
    st.builds("({} {})".format, labels, st.sampled_from(["a", "-RRB-", "é", "NP"])),
    lambda tree: st.builds("({} {})".format, labels, st.lists(tree, min_size=1).map(" ".join)),
    max_leaves=12,
)


def test_linearisation():
    parse = read_parse(TREE)
    assert parse.words == ("We", "left", "(")
    tokens, positions = parse.linearised()
    assert " ".join(tokens) == "(S (NP (PRP ) ) (VP (VBD ) (-LRB- ) ) )"
    assert positions == [2, 6, 8]
    tokens, positions = parse.linearised(function_tags=True, words=True)
    assert " ".join(tokens) == "(S (NP-SBJ-1 (PRP We ) ) (VP (VBD left ) (-LRB- ( ) ) )"
    assert positions == [2, 7, 10]


@given(trees)
def test_a_tree_is_written_as_it_was_read_whatever_its_layout(tree):
    assert str(read_parse(tree.replace(" ", "\r\n\t").replace(")", " )"))) == tree


def test_traces_go_with_the_phrases_that_they_leave_empty():
    tree = "( (S (NP-SBJ (-NONE- *-1)) (VP (VB Go) (SBAR (-NONE- 0) (S (-NONE- *T*-2))))) )"
    assert str(read_parse(tree)) == "( (S (VP (VB Go))))"


def test_a_deep_tree_needs_no_recursion():
    parse = read_parse("(S (NN a) " * 10_000 + ")" * 10_000)
    assert len(parse.linearised()[1]) == 10_000


@pytest.mark.parametrize(
    "tree, cause",
    [
        ("(S (NN a)", "never closed"),
        ("(S (NN a)))", "no opening one"),
        ("(S (NN a b))", "'a' is not alone"),
        ("(S (NN a) b)", "'b' is not alone"),
        ("(S a (NN b))", "'a' is not alone"),
        ("plain words", "'plain' is not alone"),
    ],
)
def test_a_malformed_tree_is_refused_with_its_line(tree, cause):
    with pytest.raises(FormatError, match=cause) as error:
        list(read_parses(f"{TREE}\n\n{tree}"))
    assert error.value.line == 3


@pytest.mark.parametrize("text", ["", "(S (-NONE- *))", TREE + TREE])
def test_a_sentence_has_one_tree(text):
    with pytest.raises(FormatError, match="not one"):
        read_parse(text)


@pytest.mark.parametrize(
    "words, cause",
    [
        (["\u201c", "3/4", "["], "word 2 the tree has .*1.*2' and the text has '3/4'"),
        (['"', "1/2"], "word 3 the tree has '-LRB-' and the text has nothing"),
        (['"', "1/2", "{", "x"], "word 4 the tree has nothing and the text has 'x'"),
    ],
)
def test_a_tree_must_match_its_sentence_apart_from_escapes_and_quotes(words, cause):
    parse = read_parse(r"(X (`` ``) (CD 1\/2) (-LRB- -LRB-))")
    with pytest.raises(DocumentError, match=f"does not match sentence 7: at {cause}"):
        check_parse(parse, words, "sentence 7")
