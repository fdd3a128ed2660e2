"""A BiLSTM over padded batches. Packed ones, as AllenNLP's `lstm` makes, are slow on a CPU."""

import torch
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn


@Seq2SeqEncoder.register("padded_bilstm")
class BiLstm(Seq2SeqEncoder):
    """
    # Parameters

    input_dim : `int`
    hidden_size : `int`, optional (default = `256`)
        The size of each direction's state.
    """

    def __init__(self, input_dim: int, hidden_size: int = 256) -> None:
        super().__init__()
        self.rightwards = nn.LSTM(input_dim, hidden_size, batch_first=True)
        self.leftwards = nn.LSTM(input_dim, hidden_size, batch_first=True)

    def get_input_dim(self) -> int:
        return self.rightwards.input_size

    def get_output_dim(self) -> int:
        return 2 * self.rightwards.hidden_size

    def is_bidirectional(self) -> bool:
        return True

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        # Each row is reversed within its own length, so both directions read the padding last.
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places).unsqueeze(2)
        leftwards = self.leftwards(inputs.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        return torch.cat([self.rightwards(inputs)[0], leftwards], dim=2) * mask.unsqueeze(2)
