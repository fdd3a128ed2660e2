"""The indexer that goes with the windowed embedder."""

import numpy as np
from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from transformers import AutoTokenizer

from discourse_plugins.inputs.block_roles import with_roles
from discourse_plugins.inputs.windows import cut_priorities
from discourse_plugins.inputs.wordpieces import (
    RUNNING_TEXT,
    TOKENISATIONS,
    WORD_BY_WORD,
    WordpieceSplitter,
)
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.pretrained import encoder_files, is_trained
from discourse_plugins.structures.document import Document

# A config does not say which release trained it, so a run records its tokenisation in this
# namespace of its vocabulary. Archives of format version 1 do not have it.
TOKENISATION_LABELS = "tokenisation_labels"


class DocumentTokens(list[Token]):
    """The tokens of a TextField, which remember the text that they were cut from."""

    def __init__(self, words: Words, document: Document) -> None:
        places = zip(words.form_ids.tolist(), words.starts.tolist(), strict=True)
        super().__init__(Token(words.forms[form], idx=start) for form, start in places)
        self.words = words
        self.document = document


@TokenIndexer.register("windowed_wordpieces")
class WordpieceIndexer(TokenIndexer):
    """Gives each word its wordpieces, its shape and role, and its priority as a start of a window.

    # Parameters

    model_name : `str`
        The encoder's folder or Hugging Face id.
    cut_at_edus : `bool`, optional (default = `False`)
        End windows at the document's EDU boundaries, and not at its full stops. Only for models
        that are always given EDUs.
    lowercase : `bool`, optional
        Overrides the tokenizer's own setting.
    tokenisation : `str`, optional
        `running_text` or `word_by_word`. By default a new run uses the first, and a trained
        model the one that it was trained with.
    """

    def __init__(
        self,
        model_name: str,
        cut_at_edus: bool = False,
        lowercase: bool | None = None,
        serialization_dir: str | None = None,
        tokenisation: str | None = None,
    ) -> None:
        super().__init__()
        if tokenisation not in (None, *TOKENISATIONS):
            raise ConfigurationError(
                f"tokenisation must be {' or '.join(TOKENISATIONS)}, not {tokenisation!r}"
            )
        self._tokenisation = tokenisation
        self._is_trained = is_trained(serialization_dir)
        casing = {} if lowercase is None else {"do_lower_case": lowercase}
        files = encoder_files(model_name, serialization_dir)
        self.tokenizer = AutoTokenizer.from_pretrained(files, **casing)
        self.unknown_id: int = self.tokenizer.unk_token_id
        self._splitter = WordpieceSplitter(self.tokenizer.backend_tokenizer, self.unknown_id)
        self.cut_at_edus = cut_at_edus

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """The encoder has its own vocabulary, so only the tokenisation is recorded."""
        if not self._is_trained:
            counter[TOKENISATION_LABELS][RUNNING_TEXT] += 1

    def tokenisation(self, vocabulary: Vocabulary) -> str:
        is_recorded = TOKENISATION_LABELS in vocabulary.get_namespaces()
        return self._tokenisation or (RUNNING_TEXT if is_recorded else WORD_BY_WORD)

    def tokens_to_indices(self, tokens: DocumentTokens, vocabulary: Vocabulary) -> dict[str, list]:
        words = tokens.words
        pieces = self._splitter(words, self.tokenisation(vocabulary))
        edu_starts = words.covering(tokens.document.edus)[:, 0] if self.cut_at_edus else None
        return {
            "piece_ids": pieces.ids.tolist(),
            "piece_starts": pieces.starts.tolist(),
            "piece_ends": pieces.ends.tolist(),
            "shapes": with_roles(pieces.shapes, words, tokens.document.blocks).tolist(),
            "priorities": cut_priorities(words, edu_starts).tolist(),
            "mask": np.ones(len(words), bool).tolist(),
        }

    def get_empty_token_list(self) -> dict[str, list]:
        names = ("piece_ids", "piece_starts", "piece_ends", "shapes", "priorities", "mask")
        return {name: [] for name in names}
