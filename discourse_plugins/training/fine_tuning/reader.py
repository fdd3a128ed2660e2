"""The reader that goes with the fine-tuned model."""

from typing import Any

from allennlp.data import DatasetReader

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer
from discourse_plugins.training.fine_tuning.source import Source


@DatasetReader.register("fine_tuning_corpus")
class FineTuningReader(CorpusReader):
    """Reads as `discourse_corpus` does, and tokenises as an exported model does.

    # Parameters

    start_from : `str`
        An exported model's folder, or `bundled` or `large`.
    language : `str`, optional
        By default, that model's.
    """

    def __init__(
        self,
        start_from: str,
        language: str | None = None,
        serialization_dir: str | None = None,
        **kwargs: Any,
    ) -> None:
        source = Source(start_from, serialization_dir)
        super().__init__(
            token_indexers={
                "tokens": WordpieceIndexer(source.encoder_files, tokenisation=source.tokenisation)
            },
            language=language or source.language,
            serialization_dir=serialization_dir,
            **kwargs,
        )
