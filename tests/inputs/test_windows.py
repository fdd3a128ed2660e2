import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.inputs.windows import MIN_WINDOW, SPECIAL_PIECES, cut_priorities, cut_windows
from discourse_plugins.inputs.wordpieces import MAX_WORD_PIECES
from discourse_plugins.inputs.words import Words


@given(
    st.lists(st.tuples(st.integers(1, MAX_WORD_PIECES), st.integers(0, 4)), min_size=1),
    st.integers(MIN_WINDOW, 100),
)
def test_windows_hold_every_word_once_and_fit(words, window):
    sizes, priorities = np.array(words).T
    windows = list(cut_windows(np.cumsum(sizes) - sizes, np.cumsum(sizes), priorities, window))
    assert [word for start, end in windows for word in range(start, end)] == list(range(len(words)))
    assert max(sizes[start:end].sum() for start, end in windows) <= window - SPECIAL_PIECES


def test_windows_start_at_sentences_or_at_the_given_units():
    words = Words("The rain fell all day long. " * 30)
    piece_ends = np.arange(1, len(words) + 1)

    def starts(units):
        return [
            start
            for start, _ in cut_windows(
                piece_ends - 1, piece_ends, cut_priorities(words, units), 40
            )
        ][1:]

    assert {start % 7 for start in starts(None)} == {0}
    assert {start % 7 for start in starts(np.arange(3, len(words), 7))} == {3}
