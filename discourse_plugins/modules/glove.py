"""Word embeddings that start from GloVe if its file is available."""

import logging
import os

from allennlp.data import Vocabulary
from allennlp.modules import Embedding, TokenEmbedder

from discourse_plugins.errors import InputError
from discourse_plugins.modules.pretrained import is_trained

logger = logging.getLogger(__name__)


@TokenEmbedder.register("glove")
class GloveEmbedding(Embedding):
    """GloVe's vectors, or random ones without its file. Jsonnet cannot test whether $GLOVE is set.

    # Parameters

    embedding_dim : `int`, optional (default = `100`)
    pretrained_file : `str`, optional
        GloVe's text file. By default `$GLOVE`, and with neither the vectors start at random.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int = 100,
        pretrained_file: str | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        file = pretrained_file or os.environ.get("GLOVE") or None
        if is_trained(serialization_dir):
            file = None
        elif file is None:
            logger.warning("$GLOVE is not set, so the word embeddings start at random.")
        elif not os.path.isfile(file):
            raise InputError(
                "there is no such file of word vectors",
                remedy=f"Set $GLOVE to a file such as glove.6B.{embedding_dim}d.txt.",
                file=file,
            )
        super().__init__(embedding_dim, pretrained_file=file, vocab=vocab)
