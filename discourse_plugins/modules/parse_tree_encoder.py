"""Encoders of a sentence's constituency tree."""

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.nn.util import get_final_encoder_states
from torch import Tensor, nn

from discourse_plugins.dataset_readers.itemised import TREE_TOKENS
from discourse_plugins.modules.bilstm import BiLstm


class ParseTreeEncoder(nn.Module, Registrable):
    """Gives a vector to each token of a linearised tree, and one to the whole tree."""

    default_implementation = "bilstm"
    output_dim: int

    def encode(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """shapes: (batch, tokens, output_dim) and (batch, output_dim)"""
        raise NotImplementedError

    def forward(self, tree: TextFieldTensors | None) -> tuple[Tensor, Tensor]:
        if tree is None:
            raise ConfigurationError("the model has a tree_encoder: set the reader's `trees` too")
        tokens = tree["tokens"]["tokens"]
        return self.encode(tokens, tokens != 0)


@ParseTreeEncoder.register("bilstm")
class BiLstmTreeEncoder(ParseTreeEncoder):
    """Reads the brackets and labels, without words or function tags.

    # Parameters

    embedding_dim : `int`, optional (default = `32`)
    hidden_size : `int`, optional (default = `64`)
        The size of each direction's state.
    """

    def __init__(self, vocab: Vocabulary, embedding_dim: int = 32, hidden_size: int = 64) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocab.get_vocab_size(TREE_TOKENS), embedding_dim)
        self.context = BiLstm(embedding_dim, hidden_size)
        self.output_dim = self.context.get_output_dim()

    def encode(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        states = self.context(self.embedding(tokens), mask)
        return states, get_final_encoder_states(states, mask, bidirectional=True)
