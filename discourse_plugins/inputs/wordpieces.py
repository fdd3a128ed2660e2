"""Words to wordpieces."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from discourse_plugins.inputs.words import JOINED, Words

RUNNING_TEXT, WORD_BY_WORD = TOKENISATIONS = "running_text", "word_by_word"

# A longer word loses the pieces in its middle, so that any word fits in any window.
MAX_WORD_PIECES = 24
# A tokenizer's result takes some hundred bytes a piece, so a long text is given to it in parts.
_WORDS_A_PART = 4096


class Wordpieces(NamedTuple):
    """A text's wordpiece ids, and for each word its half-open range of them and its shape.

    Ranges overlap where one piece spans several words, as RoBERTa's `'t` does. A shape is added
    to a word's first piece, so of the words that start in one piece only the first has a shape.
    """

    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    shapes: np.ndarray


class WordpieceSplitter:
    """Splits words into wordpieces, in either of two ways.

    `running_text` gives an encoder the pieces that it was pretrained on. `word_by_word` gives the
    tokenizer each word alone, which is how models of format version 1 were trained.
    """

    def __init__(self, tokenizer: Tokenizer, unknown_id: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A text that mentions [SEP] or <s> must be read as text.
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        self._unknown_id = unknown_id
        self._word_pieces = lru_cache(maxsize=100_000)(self._split_word)

    def __call__(self, words: Words, tokenisation: str) -> Wordpieces:
        split = self._running_text if tokenisation == RUNNING_TEXT else self._word_by_word
        ids, starts, ends = split(words) if len(words) else np.zeros((3, 0), np.int64)
        opens_piece = np.diff(starts, prepend=-1) > 0
        return Wordpieces(ids, starts, ends, np.where(opens_piece, words.shapes, 0))

    def _word_by_word(self, words: Words) -> tuple[np.ndarray, ...]:
        # Byte-level vocabularies spell a word differently after a space.
        spellings, spelling_ids = np.unique(
            2 * words.form_ids + (words.gaps != JOINED), return_inverse=True
        )
        table = [
            self._word_pieces(" " * (key % 2) + words.forms[key // 2]) for key in spellings.tolist()
        ]
        pieces = [table[number] for number in spelling_ids.tolist()]
        counts = np.fromiter(map(len, pieces), np.int64)
        ends = np.cumsum(counts)
        return np.fromiter(chain.from_iterable(pieces), np.int64), ends - counts, ends

    def _split_word(self, word: str) -> list[int]:
        ids = self._tokenizer.encode(_encodable(word), add_special_tokens=False).ids
        if len(ids) > MAX_WORD_PIECES:
            return ids[: MAX_WORD_PIECES // 2] + ids[-MAX_WORD_PIECES // 2 :]
        return ids or [self._unknown_id]

    def _running_text(self, words: Words) -> tuple[np.ndarray, ...]:
        parts = [self._aligned(words, start, end) for start, end in pairwise(_part_bounds(words))]
        # shape: (3, pieces); each piece's id, its first word and its last word
        pieces = np.concatenate(parts, axis=1)

        starts, ends = _piece_ranges(pieces, len(words))
        # A tokenizer may drop a word altogether, such as a control character.
        dropped = np.flatnonzero(starts >= ends)
        unknown = np.stack([np.full_like(dropped, self._unknown_id), dropped, dropped])
        pieces = np.insert(pieces, starts[dropped], unknown, axis=1)

        starts, ends = _piece_ranges(pieces, len(words))
        is_kept, half = np.ones(pieces.shape[1], bool), MAX_WORD_PIECES // 2
        for word in np.flatnonzero(ends - starts > MAX_WORD_PIECES):
            is_kept[starts[word] + half : ends[word] - half] = False
        pieces = pieces[:, is_kept]
        return pieces[0], *_piece_ranges(pieces, len(words))

    def _aligned(self, words: Words, start: int, end: int) -> np.ndarray:
        """The id, the first word and the last word of each piece in this range of words.

        Every gap is given to the tokenizer as one space, so line wrapping changes nothing.
        """
        is_spaced = words.gaps[start:end] != JOINED
        forms = [words.forms[form] for form in words.form_ids[start:end].tolist()]
        text = "".join(
            " " * gap + form for gap, form in zip(is_spaced.tolist(), forms, strict=True)
        )
        lengths = np.fromiter(map(len, forms), np.int64)
        word_ends = np.cumsum(lengths + is_spaced)
        encoding = self._tokenizer.encode(_encodable(text), add_special_tokens=False)
        piece_starts, piece_ends = np.array(encoding.offsets, np.int64).reshape(-1, 2).T
        # A piece that is only a space belongs to the word after it.
        first = np.minimum(np.searchsorted(word_ends, piece_starts, "right"), len(forms) - 1)
        first = np.maximum.accumulate(first)
        last = np.maximum(first, np.searchsorted(word_ends - lengths, piece_ends) - 1)
        last = np.maximum.accumulate(last)
        return np.stack([np.array(encoding.ids, np.int64), start + first, start + last])


def _part_bounds(words: Words) -> list[int]:
    """Parts end at a space or after a sentence, where no tokenizer would join the two sides."""
    bounds = [0]
    while (earliest := bounds[-1] + _WORDS_A_PART) < len(words):
        ahead = slice(earliest, earliest + _WORDS_A_PART)
        places = np.flatnonzero(words.gaps[ahead] != JOINED)
        if not len(places):
            places = np.flatnonzero(words.after_full_stop[ahead])
        bounds.append(earliest + (int(places[0]) if len(places) else 0))
    return [*bounds, len(words)]


def _piece_ranges(pieces: np.ndarray, word_count: int) -> tuple[np.ndarray, np.ndarray]:
    _, first_words, last_words = pieces
    numbers = np.arange(word_count)
    return np.searchsorted(last_words, numbers), np.searchsorted(first_words, numbers, "right")


def _encodable(text: str) -> str:
    """Tokenizers refuse lone surrogates, so each becomes a question mark."""
    return text.encode(errors="replace").decode()
