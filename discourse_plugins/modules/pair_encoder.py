"""A transformer over `[CLS] Arg1 [SEP] Arg2 [SEP]`, for arguments of any length."""

import math
from collections.abc import Iterator, Sequence

import torch
from allennlp.common import FromParams
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from discourse_plugins.modules.pretrained import checked_window, encoder_files, load_transformer
from discourse_plugins.modules.windowed_embedder import training_autocast

_SPECIAL_PIECES = 3


class PairEncoder(nn.Module, FromParams):
    """Gives the `[CLS]` vector. A pair that is too long is read in several windows, each with
    an equal share of both arguments, and their vectors are averaged.

    # Parameters

    model_name : `str`
        The folder or Hugging Face id of an encoder, such as BERT, XLM-R or ModernBERT.
    window : `int`, optional (default = `256`)
        The most wordpieces in a window, special ones included.
    attention_dropout : `float`, optional (default = `0.0`)
        `null` keeps the encoder's own.
    bfloat16 : `bool`, optional (default = `True`)
        Train in bfloat16 where the hardware has it.
    """

    def __init__(
        self,
        model_name: str,
        window: int = 256,
        attention_dropout: float | None = 0.0,
        bfloat16: bool = True,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        self.transformer = load_transformer(model_name, serialization_dir, attention_dropout)
        config = self.transformer.config
        tokenizer = AutoTokenizer.from_pretrained(encoder_files(model_name, serialization_dir))
        self._cls, self._sep = tokenizer.cls_token_id, tokenizer.sep_token_id
        self._padding = tokenizer.pad_token_id
        self._has_segments = getattr(config, "type_vocab_size", 0) > 1
        self._window = checked_window(self.transformer, window, serialization_dir)
        self._bfloat16 = bfloat16
        self.output_dim: int = config.hidden_size

    def forward(self, piece_ids: Tensor, piece_ends: Tensor, arg1_lengths: Sequence[int]) -> Tensor:
        """Each row has Arg1's words, as many as `arg1_lengths` says, and then Arg2's."""
        windows, arg2_starts, counts = [], [], []
        rows = zip(piece_ids.tolist(), piece_ends.tolist(), arg1_lengths, strict=True)
        for pieces, ends, length in rows:
            split, end = [0, *ends][length], max(ends, default=0)
            shares = list(equal_shares(pieces[:split], pieces[split:end], self._window))
            windows += [torch.tensor([self._cls, *a, self._sep, *b, self._sep]) for a, b in shares]
            arg2_starts += [len(a) + 2 for a, _ in shares]
            counts.append(len(shares))
        # shape: (windows, longest window)
        ids = pad_sequence(windows, batch_first=True, padding_value=-1).to(piece_ids.device)
        inputs = {
            "input_ids": ids.masked_fill(ids < 0, self._padding),
            "attention_mask": (ids >= 0).long(),
        }
        if self._has_segments:
            places = torch.arange(ids.shape[1], device=ids.device)
            inputs["token_type_ids"] = (places >= ids.new_tensor(arg2_starts).unsqueeze(1)).long()
        with training_autocast(ids.device, self.training and self._bfloat16):
            vectors = self.transformer(**inputs)[0][:, 0].float()
        # shape: (batch, dim)
        return torch.stack([own.mean(0) for own in vectors.split(counts)])


def equal_shares(
    arg1: list[int], arg2: list[int], window: int
) -> Iterator[tuple[list[int], list[int]]]:
    """Both arguments cut into the fewest parts such that one of each fits in a window."""
    capacity = window - _SPECIAL_PIECES
    count = max(1, math.ceil((len(arg1) + len(arg2)) / capacity))
    while math.ceil(len(arg1) / count) + math.ceil(len(arg2) / count) > capacity:
        count += 1
    for part in range(count):
        first, second = (
            pieces[len(pieces) * part // count : len(pieces) * (part + 1) // count]
            for pieces in (arg1, arg2)
        )
        yield first, second
