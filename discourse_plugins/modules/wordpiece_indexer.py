"""The indexer that goes with the windowed embedder."""

import numpy as np
from allennlp.data import Token, TokenIndexer, Vocabulary
from transformers import AutoTokenizer

from discourse_plugins.inputs.wordpieces import WordpieceSplitter, cut_priorities
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.pretrained import encoder_files
from discourse_plugins.structures.document import Document


class DocumentTokens(list[Token]):
    """The tokens of a TextField, which remember the text that they were cut from."""

    def __init__(self, words: Words, document: Document) -> None:
        places = zip(words.form_ids.tolist(), words.starts.tolist(), strict=True)
        super().__init__(Token(words.forms[form], idx=start) for form, start in places)
        self.words = words
        self.document = document


@TokenIndexer.register("windowed_wordpieces")
class WordpieceIndexer(TokenIndexer):
    """Gives each word its wordpieces, its shape, and its priority as a place to start a window.

    # Parameters

    model_name : `str`
        The encoder's folder or Hugging Face id.
    cut_at_edus : `bool`, optional (default = `False`)
        End windows at the document's EDU boundaries, and not at its full stops. Only for models
        that are always given EDUs.
    lowercase : `bool`, optional
        Overrides the tokenizer's own setting.
    """

    def __init__(
        self,
        model_name: str,
        cut_at_edus: bool = False,
        lowercase: bool | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        casing = {} if lowercase is None else {"do_lower_case": lowercase}
        files = encoder_files(model_name, serialization_dir)
        self.tokenizer = AutoTokenizer.from_pretrained(files, **casing)
        self._splitter = WordpieceSplitter(
            self.tokenizer.backend_tokenizer, self.tokenizer.unk_token_id
        )
        self.cut_at_edus = cut_at_edus

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """The encoder has its own vocabulary."""

    def tokens_to_indices(self, tokens: DocumentTokens, vocabulary: Vocabulary) -> dict[str, list]:
        words = tokens.words
        piece_ids, piece_ends = self._splitter(words)
        edu_starts = words.covering(tokens.document.edus)[:, 0] if self.cut_at_edus else None
        return {
            "piece_ids": piece_ids.tolist(),
            "piece_ends": piece_ends.tolist(),
            "shapes": words.shapes.tolist(),
            "priorities": cut_priorities(words, edu_starts).tolist(),
            "mask": np.ones(len(words), bool).tolist(),
        }

    def get_empty_token_list(self) -> dict[str, list]:
        return {name: [] for name in ("piece_ids", "piece_ends", "shapes", "priorities", "mask")}
