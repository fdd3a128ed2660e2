"""The words that models give vectors to: runs of letters and digits, and single marks."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain

import numpy as np

from discourse_plugins.structures.span import (
    BLANK,
    HAN_AND_KANA,
    INVISIBLE,
    PARAGRAPH_BREAK,
    Offsets,
)

# In scripts with no spaces, each character is a word, so that a unit can start at any of them.
_UNSPACED = rf"{HAN_AND_KANA}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_SENTENCE_END = re.compile(rf"""[.?!…।॥؟۔]["'”’ʼ)\]»«]*+(?=[{BLANK}])|[。！？｡]++[”’）」』》]*+""")
_IDEOGRAPHIC_FULL_STOP = re.compile(r"。(?=\s*\w)")
_PLAIN_QUOTES = str.maketrans("‘’ʼ“”", "'''\"\"")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}

JOINED, SPACED, NEW_PARAGRAPH = range(3)
GAP_COUNT, CASE_COUNT = 3, 4
SHAPE_COUNT = 1 + GAP_COUNT * CASE_COUNT  # shape 0 is for wordpieces that start no word


class Words:
    """A text's words, as arrays with a row a word.

    They depend on no tokenizer and no corpus, so every model cuts a text the same way. Spellings
    that look alike have one form: composed and decomposed accents, curly and straight quotes,
    ligatures and their letters, and words with and without invisible marks.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._shown, places = _without_invisible_marks(text)
        plain = self._shown.translate(_PLAIN_QUOTES)
        matches = _word_pattern(plain.isascii()).finditer(plain)
        offsets = chain.from_iterable(match.span() for match in matches)
        starts, ends = np.fromiter(offsets, np.int64).reshape(-1, 2).T.copy()
        self._shown_starts = starts
        self.starts = starts if places is None else places[starts]
        self.ends = ends if places is None else places[ends - 1] + 1
        self.gaps = np.full(len(self), SPACED)
        self.gaps[1:][starts[1:] == ends[:-1]] = JOINED
        self.gaps[self._following(PARAGRAPH_BREAK)] = NEW_PARAGRAPH
        self.gaps[:1] = NEW_PARAGRAPH

        # Work that depends on spelling alone is done once for each distinct form.
        spellings: dict[str, int] = {}
        written = (plain[start:end] for start, end in zip(starts, ends, strict=True))
        spelling_ids = np.fromiter(
            (spellings.setdefault(word, len(spellings)) for word in written), np.int64, len(self)
        )
        forms: dict[str, int] = {}
        form_ids = [forms.setdefault(_form(spelling), len(forms)) for spelling in spellings]
        self.form_ids = np.array(form_ids, np.int64)[spelling_ids]
        self.forms = list(forms)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def shapes(self) -> np.ndarray:
        """What an uncased tokenizer hides: each word's capitals and the gap before it."""
        cases = np.array([_case(form) for form in self.forms], np.int64)
        return 1 + self.gaps * CASE_COUNT + cases[self.form_ids]

    @cached_property
    def is_wordlike(self) -> np.ndarray:
        """Which words are of letters or digits, and so are no punctuation."""
        return np.array([form[0].isalnum() for form in self.forms], bool)[self.form_ids]

    @cached_property
    def paragraph_numbers(self) -> np.ndarray:
        return np.cumsum(self.gaps == NEW_PARAGRAPH)

    @cached_property
    def after_full_stop(self) -> np.ndarray:
        """Which words start a sentence, going by punctuation and paragraphs alone."""
        starts = self.gaps == NEW_PARAGRAPH
        starts[self._following(_SENTENCE_END)] = True
        return starts

    @cached_property
    def after_ideographic_full_stop(self) -> np.ndarray:
        """Which words follow `。`. Unlike a dot, it never marks an abbreviation."""
        starts = np.zeros(len(self), bool)
        starts[self._following(_IDEOGRAPHIC_FULL_STOP)] = True
        return starts

    def covering(self, spans: Sequence[Offsets]) -> np.ndarray:
        """The half-open range of words that each span of characters touches: one at least."""
        offsets = np.array(spans, np.int64).reshape(-1, 2)
        first = np.minimum(np.searchsorted(self.ends, offsets[:, 0], "right"), len(self) - 1)
        end = np.maximum(np.searchsorted(self.starts, offsets[:, 1]), first + 1)
        return np.stack([first, end], axis=1)

    def starting_in(self, spans: Sequence[Offsets]) -> np.ndarray:
        """The half-open range of the words that start in each span of characters: perhaps none."""
        return np.searchsorted(self.starts, np.array(spans, np.int64).reshape(-1, 2))

    def offsets(self, ranges: np.ndarray | Iterable[Offsets]) -> list[Offsets]:
        """The characters that each range of words spans."""
        first, end = np.array(ranges, np.int64).reshape(-1, 2).T
        return list(zip(self.starts[first].tolist(), self.ends[end - 1].tolist(), strict=True))

    def _following(self, pattern: re.Pattern[str]) -> np.ndarray:
        ends = [match.end() for match in pattern.finditer(self._shown)]
        indices = np.searchsorted(self._shown_starts, np.array(ends, np.int64))
        return indices[indices < len(self)]


@cache
def _word_pattern(is_ascii: bool) -> re.Pattern[str]:
    """Combining marks, joiners and variation selectors stay with the character before them."""
    # `re` has no class for marks, and listing them takes time that ASCII text need not spend.
    codes = () if is_ascii else chain(range(0x20000), range(0xE0100, 0xE01F0))
    marks = [chr(code) for code in codes if unicodedata.category(chr(code))[0] == "M"]
    attached = "".join(marks) + r"\u200c\u200d"
    letters = rf"[^\W_{_UNSPACED}]"
    # The lookahead spares the commonest characters a search through the long class.
    trailing = rf"(?:(?=[^\0-\xff])[{attached}])*+"
    return re.compile(rf"(?:{letters}++{trailing})++|[^{BLANK}]{trailing}")


def _without_invisible_marks(text: str) -> tuple[str, np.ndarray | None]:
    """The text as it shows, and each of its characters' places in `text` if any have moved."""
    shown = INVISIBLE.sub("", text)
    # A text of nothing but such marks keeps them, since it may have been given an EDU.
    if len(shown) == len(text) or not shown.strip():
        return text, None
    is_shown = np.ones(len(text), bool)
    for match in INVISIBLE.finditer(text):
        is_shown[match.start() : match.end()] = False
    return shown, np.flatnonzero(is_shown)


def _form(word: str) -> str:
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_LIGATURES))


def _case(form: str) -> int:
    if form.islower():
        return 0
    if form.istitle():
        return 1
    return 2 if form.isupper() else 3
