from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

from discourse_plugins.inputs import wordpieces
from discourse_plugins.inputs.windows import MIN_WINDOW, SPECIAL_PIECES, cut_priorities, cut_windows
from discourse_plugins.inputs.wordpieces import RUNNING_TEXT, WORD_BY_WORD, WordpieceSplitter
from discourse_plugins.inputs.words import Words

ENGLISH = "She didn't come, (he said...) because it's late."
CHINESE = "因为下雨，比赛取消了。"
KINDS = ["wordpiece", "byte_level", "metaspace"]


@cache
def tokenizer(kind):
    special = {"special_tokens": ["<unk>", "<s>"], "show_progress": False}
    if kind == "wordpiece":
        made, trainer = (
            Tokenizer(models.WordPiece(unk_token="<unk>")),
            trainers.WordPieceTrainer(**special),
        )
        made.normalizer, made.pre_tokenizer = (
            normalizers.BertNormalizer(),
            pre_tokenizers.BertPreTokenizer(),
        )
    elif kind == "byte_level":
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        made, trainer = (
            Tokenizer(models.BPE()),
            trainers.BpeTrainer(initial_alphabet=alphabet, **special),
        )
        made.pre_tokenizer, made.post_processor = pre_tokenizers.ByteLevel(), processors.ByteLevel()
    else:
        made, trainer = Tokenizer(models.BPE(unk_token="<unk>")), trainers.BpeTrainer(**special)
        made.normalizer, made.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    made.train_from_iterator([ENGLISH, CHINESE] * 5, trainer)
    return made


def split(kind, text, tokenisation=RUNNING_TEXT):
    return WordpieceSplitter(tokenizer(kind), 0)(Words(text), tokenisation)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_running_text_gets_the_tokenizer_s_own_pieces(kind, text):
    encoding, words = tokenizer(kind).encode(text), Words(text)
    pieces = split(kind, text.replace(" ", "\r\n"))
    assert pieces.ids.tolist() == encoding.ids
    for word, (start, end) in enumerate(zip(words.starts, words.ends, strict=True)):
        touching = [n for n, (a, b) in enumerate(encoding.offsets) if a < end and b > start]
        assert touching == list(range(pieces.starts[word], pieces.ends[word]))


def test_word_by_word_is_as_version_1_models_were_trained():
    alone = [id for word in ["it", "'", "s"] for id in tokenizer("metaspace").encode(word).ids]
    assert split("metaspace", "it's", WORD_BY_WORD).ids.tolist() == alone
    assert len(split("metaspace", "it's").ids) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_text_that_mentions_a_special_token_stays_text(kind):
    assert 1 not in split(kind, "the <s> tag").ids


@pytest.mark.parametrize("kind", KINDS)
def test_the_parts_of_a_long_text_change_nothing(kind, monkeypatch):
    whole = split(kind, f"{ENGLISH} " * 9)
    monkeypatch.setattr(wordpieces, "_WORDS_A_PART", 7)
    assert all(map(np.array_equal, split(kind, f"{ENGLISH} " * 9), whole))


@pytest.mark.parametrize("kind", KINDS)
@given(st.lists(st.text() | st.sampled_from([ENGLISH, CHINESE, "zq" * 60, "\0", "\ud800", " "])))
def test_every_word_has_pieces_and_fits_in_a_window(kind, parts):
    words = Words("".join(parts))
    ids, starts, ends, _ = split(kind, words.text)
    assert len(starts) == len(words)
    assert ((starts < ends) & (ends <= len(ids))).all()
    windows = list(cut_windows(starts, ends, cut_priorities(words), MIN_WINDOW))
    assert [word for window in windows for word in range(*window)] == list(range(len(words)))
    assert all(ends[b - 1] - starts[a] <= MIN_WINDOW - SPECIAL_PIECES for a, b in windows)
