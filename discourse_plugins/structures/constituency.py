"""Bracketed constituency trees, as the Penn Treebank writes them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from discourse_plugins.errors import DocumentError, FormatError

CLOSE = ")"
TRACE = "-NONE-"

Linearisation = tuple[list[str], list[int]]

_TOKEN = re.compile(r"[()]|[^\s()]+")
_FUNCTION_TAGS = re.compile(r"(?<=\w)[-=][\w=-]+$")
_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"\\/": "/", "\\*": "*"},
}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
# A treebank respells quotation marks, and some write every kind of bracket as a round one.
_QUOTES = re.compile("``|''|[`'\"\u2018\u2019\u201c\u201d]")
_BRACKETS = str.maketrans("[{]}", "(())")


@dataclass(frozen=True, slots=True)
class Parse:
    """A tree without its traces, as the sequence of its brackets.

    `(S (NP-SBJ (PRP We)) (VP (VBD left)))` has

        tokens        (S  (NP-SBJ  (PRP  )  )  (VP  (VBD  )  )  )
        preterminals               2                6
        leaves                     We               left

    Leaves are spelt as in the tree; `unescape` gives the text's own spelling.
    """

    tokens: tuple[str, ...]
    preterminals: tuple[int, ...]
    leaves: tuple[str, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(unescape(leaf) for leaf in self.leaves)

    def linearised(self, *, function_tags: bool = False, words: bool = False) -> Linearisation:
        """Tokens for an encoder, and the position among them of each word's preterminal.

        Function tags and indices (`NP-SBJ-1`) are left out unless asked for: automatic
        parsers do not give them, and some (`S-PRP`) all but name the discourse relation.
        """
        leaf_at = dict(zip(self.preterminals, self.words, strict=True))
        tokens: list[str] = []
        positions = []
        for index, token in enumerate(self.tokens):
            if index in leaf_at:
                positions.append(len(tokens))
                tokens += (token, leaf_at[index]) if words else (token,)
            else:
                tokens.append(token if function_tags else _FUNCTION_TAGS.sub("", token))
        return tokens, positions

    def without(self, leaves: Collection[int]) -> Parse:
        """The tree without these leaves, counted from 0, or the phrases that they leave empty."""
        tokens = list(self.tokens)
        for leaf in leaves:
            tokens[self.preterminals[leaf]] = f"({TRACE}"
        return read_parse(str(replace(self, tokens=tuple(tokens)))) if leaves else self

    def __str__(self) -> str:
        parts = [token if token == CLOSE else f" {token}" for token in self.tokens]
        for position, leaf in zip(self.preterminals, self.leaves, strict=True):
            parts[position] += f" {leaf}"
        return "".join(parts).lstrip()


def read_parses(text: str) -> Iterator[Parse]:
    """Each tree of a treebank file, without its traces or the phrases that held only traces."""
    tokens: list[str] = []
    preterminals: list[int] = []
    leaves: list[str] = []
    open_nodes: list[int] = []
    previous, tree_start, holds_word = CLOSE, 0, False

    def error(cause: str, offset: int) -> FormatError:
        return FormatError(
            cause,
            remedy="A tree reads like (S (NP (PRP We)) (VP (VBD left))).",
            line=text.count("\n", 0, offset) + 1,
        )

    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == CLOSE:
            if not open_nodes:
                raise error("a closing bracket has no opening one", match.start())
            start = open_nodes.pop()
            if preterminals and preterminals[-1] >= start:
                tokens.append(CLOSE)
            else:
                del tokens[start:]
            holds_word = False
            if not open_nodes and leaves:
                yield Parse(tuple(tokens), tuple(preterminals), tuple(leaves))
                tokens, preterminals, leaves = [], [], []
        elif holds_word or (token != "(" and previous == CLOSE):
            word = previous if holds_word else token
            raise error(f"the word {word!r} is not alone under a part of speech", match.start())
        elif token == "(":
            if not open_nodes:
                tree_start = match.start()
            open_nodes.append(len(tokens))
            tokens.append(token)
        elif previous == "(":
            tokens[-1] += token
        else:
            holds_word = True
            if previous != TRACE:
                preterminals.append(open_nodes[-1])
                leaves.append(token)
        previous = token
    if open_nodes:
        raise error("a tree is never closed", tree_start)


def read_parse(tree: str) -> Parse:
    """The one tree of a sentence."""
    parses = list(read_parses(tree))
    if len(parses) != 1:
        raise FormatError(f"a sentence has {len(parses)} parse trees with words in them, not one")
    return parses[0]


def unescape(leaf: str) -> str:
    """`-LRB-` is `(`, and `1\\/2` is `1/2`."""
    return _ESCAPE.sub(lambda match: _ESCAPES[match[0]], leaf)


def check_parse(parse: Parse, words: Sequence[str], place: str = "the sentence") -> None:
    """Raise DocumentError unless the tree's leaves are these words, escapes and quotes aside."""
    for number, (leaf, word) in enumerate(zip_longest(parse.leaves, words), 1):
        if leaf != word and (leaf is None or word is None or comparable(leaf) != comparable(word)):
            in_tree, in_text = ("nothing" if side is None else repr(side) for side in (leaf, word))
            raise DocumentError(
                f"the parse tree does not match {place}: "
                f"at word {number} the tree has {in_tree} and the text has {in_text}",
                remedy="Give one tree for each sentence, in order, over the same words.",
            )


def comparable(word: str) -> str:
    """The word with its quotes, brackets and escapes normalised, to compare trees with text."""
    return "".join(_QUOTES.sub('"', unescape(word)).translate(_BRACKETS).split())
