"""A transformer over texts of any length."""

import math
import random
from contextlib import nullcontext
from typing import Self

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch import Tensor
from transformers import AutoTokenizer

from discourse_plugins.inputs.windows import MIN_WINDOW, cut_windows
from discourse_plugins.modules.cpu_kernels import CpuKernels
from discourse_plugins.modules.pretrained import checked_window, encoder_files, load_transformer
from discourse_plugins.modules.shape_embedding import ShapeEmbedding

_PIECES_A_PASS = 8192
# Matrix kernels are fastest at multiples of this, and are compiled once for each shape.
_TRAINING_WIDTH_STEP = 16


def training_autocast(device: torch.device, enabled: bool) -> torch.autocast:
    """bfloat16, on hardware where it is faster."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=enabled and is_native)


@TokenEmbedder.register("windowed_transformer")
class WindowedTransformerEmbedder(TokenEmbedder):
    """Reads a text in windows that do not overlap, cut no word and drop none.

    A word's vector is the mean of its first and last wordpiece's.

    # Parameters

    model_name : `str`
        The folder or Hugging Face id of an encoder, such as BERT, XLM-R or ModernBERT.
    window : `int`, optional (default = `256`)
        The most wordpieces in a window, special ones included.
    word_shapes : `bool`, optional (default = `False`)
        Add a learned embedding of each word's capitals and the gap before it.
    train_parameters : `bool`, optional (default = `True`)
        If false, the encoder is frozen and has no dropout.
    train_embeddings : `bool`, optional (default = `True`)
        If false, the wordpiece embeddings alone are frozen.
    attention_dropout : `float`, optional (default = `0.0`)
        Zero makes training on a CPU about 1.5 times faster. `null` keeps the encoder's own.
    piece_dropout : `float`, optional (default = `0.0`)
        In training, the share of wordpieces replaced by the mask token.
    window_jitter : `float`, optional (default = `0.0`)
        In training, each text's windows are shorter by a random share up to this, so that
        they do not always end at the same words.
    bfloat16 : `bool`, optional (default = `True`)
        Train in bfloat16 where the hardware has it. Prediction is always in float32.
    pretrained : `bool`, optional (default = `True`)
        If false, the encoder's weights are not read, and start at random.
    block_roles : `bool`, optional (default = `False`)
        Add a learned embedding of each word's kind of block, such as a heading, an item or a
        speaker's turn. It needs `word_shapes`.
    layers : `int`, optional
        Keep only this many of the encoder's lowest layers, which makes it faster.
    vector_dropout : `float`, optional (default = `0.0`)
        Dropout on the word vectors. It keeps heads from overfitting a frozen encoder.
    """

    def __init__(
        self,
        model_name: str,
        window: int = 256,
        word_shapes: bool = False,
        train_parameters: bool = True,
        train_embeddings: bool = True,
        attention_dropout: float | None = 0.0,
        piece_dropout: float = 0.0,
        window_jitter: float = 0.0,
        bfloat16: bool = True,
        serialization_dir: str | None = None,
        pretrained: bool = True,
        block_roles: bool = False,
        layers: int | None = None,
        vector_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        if block_roles and not word_shapes:
            raise ConfigurationError("block_roles needs word_shapes")
        self.block_roles = block_roles
        self.transformer = load_transformer(
            model_name, serialization_dir, attention_dropout, pretrained, layers
        )
        self.window = checked_window(self.transformer, window, serialization_dir)
        self.transformer.requires_grad_(train_parameters)
        self.transformer.get_input_embeddings().requires_grad_(
            train_parameters and train_embeddings
        )
        tokenizer = AutoTokenizer.from_pretrained(encoder_files(model_name, serialization_dir))
        edge_ids = torch.tensor([tokenizer.cls_token_id, tokenizer.sep_token_id])
        self.register_buffer("edge_ids", edge_ids, persistent=False)
        self._mask_id = tokenizer.mask_token_id
        self.shape_embedding = None
        if word_shapes:
            self.shape_embedding = ShapeEmbedding(self.get_input_dim(), block_roles)
        self._train_parameters = train_parameters
        self._piece_dropout = piece_dropout
        self._window_jitter = window_jitter
        self._bfloat16 = bfloat16
        self._vector_dropout = torch.nn.Dropout(vector_dropout)

    def get_input_dim(self) -> int:
        """The size of the input embeddings, which in ELECTRA is not that of the output."""
        return self.transformer.get_input_embeddings().embedding_dim

    def get_output_dim(self) -> int:
        return self.transformer.config.hidden_size

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.transformer.train(mode and self._train_parameters)
        return self

    def forward(
        self,
        piece_ids: Tensor,
        piece_starts: Tensor,
        piece_ends: Tensor,
        shapes: Tensor,
        priorities: Tensor,
        mask: Tensor,
    ) -> Tensor:
        return self.encode(
            self.embed(piece_ids), piece_starts, piece_ends, shapes, priorities, mask
        )

    def embed(self, piece_ids: Tensor) -> Tensor:
        """The encoder's input embeddings. shape: (batch, pieces, dim)"""
        if self.training and self._piece_dropout:
            dropped = torch.rand(piece_ids.shape, device=piece_ids.device) < self._piece_dropout
            piece_ids = piece_ids.masked_fill(dropped, self._mask_id)
        return self.transformer.get_input_embeddings()(piece_ids)

    def encode(
        self,
        pieces: Tensor,
        piece_starts: Tensor,
        piece_ends: Tensor,
        shapes: Tensor,
        priorities: Tensor,
        mask: Tensor,
    ) -> Tensor:
        """Word vectors from input embeddings. shape: (batch, words, dim)"""
        batch, piece_count, dim = pieces.shape
        if not piece_count:
            return pieces.new_zeros(batch, 0, self.get_output_dim())
        by_word = torch.stack([piece_starts, piece_ends, priorities, mask.long()]).cpu().numpy()
        sources, word_pieces = self._plan(piece_count, *by_word)
        device = pieces.device
        sources_, word_pieces_ = (
            torch.from_numpy(sources).to(device),
            torch.from_numpy(word_pieces).to(device),
        )
        edges = self.transformer.get_input_embeddings()(self.edge_ids)
        # shape: (windows * longest window, dim)
        inputs = torch.cat([pieces.flatten(0, 1), edges]).index_select(
            0, sources_.clamp(0).flatten()
        )
        if self.shape_embedding is not None:
            first_pieces = word_pieces_[..., 0].flatten()
            inputs = inputs.index_add(0, first_pieces, self.shape_embedding(shapes.flatten()))
        inputs = inputs.view(*sources.shape, dim)

        step = max(1, _PIECES_A_PASS // sources.shape[1])
        kernels = CpuKernels() if self.training and device.type == "cpu" else nullcontext()
        with training_autocast(device, self.training and self._bfloat16), kernels:
            outputs = [
                self.transformer(inputs_embeds=windows, attention_mask=is_real)[0]
                for windows, is_real in zip(
                    inputs.split(step), (sources_ >= 0).long().split(step), strict=True
                )
            ]
        vectors = torch.cat(outputs).flatten(0, 1).float().index_select(0, word_pieces_.flatten())
        # shape: (batch, words, dim)
        return self._vector_dropout(vectors.view(*mask.shape, 2, -1).mean(2)) * mask.unsqueeze(-1)

    def _plan(
        self,
        piece_count: int,
        starts: np.ndarray,
        ends: np.ndarray,
        priorities: np.ndarray,
        mask: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Which of the batch's pieces fills each place in each window (-1 pads), and at which
        places each word's first and last piece are."""
        shrink = random.random() * self._window_jitter if self.training else 0
        window = max(MIN_WINDOW, round(self.window * (1 - shrink)))
        cuts = [
            (text, start, end, starts[text, start], ends[text, end - 1])
            for text, length in enumerate(mask.sum(axis=1))
            for start, end in cut_windows(
                starts[text, :length], ends[text, :length], priorities[text, :length], window
            )
        ]
        width = max(after - first for *_, first, after in cuts) + 2
        if self.training:
            width = min(self.window, math.ceil(width / _TRAINING_WIDTH_STEP) * _TRAINING_WIDTH_STEP)
        opening = len(mask) * piece_count
        sources = np.full((len(cuts), width), -1)
        word_pieces = np.zeros((*mask.shape, 2), np.int64)
        for row, (text, start, end, first, after) in enumerate(cuts):
            inside = text * piece_count + np.arange(first, after)
            sources[row, : len(inside) + 2] = np.concatenate([[opening], inside, [opening + 1]])
            own = np.stack([starts[text, start:end], ends[text, start:end] - 1], axis=1)
            word_pieces[text, start:end] = row * width + 1 + own - first
        return sources, word_pieces
