"""The base of the readers of PDTB-style relations. It logs how many are kept and left out."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.dataset_readers.sentences import with_sentences
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE, KEPT, RelationSubset

logger = logging.getLogger(__name__)


class RelationReader(CorpusReader):
    """Takes the settings of `discourse_corpus` too.

    # Parameters

    subset : `str`, optional (default = `"implicit-in-sentence"`)
        The relations to learn: `implicit-in-sentence`, `in-sentence` or `all`. The model must be
        given the same subset.
    keep_linked : `bool`, optional (default = `False`)
        Also learn and score the implicit relations that are linked to an explicit one. The
        links are removed from the documents, so that no scorer leaves these relations out.
    """

    def __init__(
        self, keep_linked: bool = False, subset: str = IMPLICIT_IN_SENTENCE, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.subset = RelationSubset(subset)
        self._keep_linked = keep_linked

    def documents(self, path: str) -> list[Document]:
        documents = super().documents(path)
        if self._keep_linked:
            documents = [_unlinked(document) for document in documents]
        counts: Counter[str] = Counter()
        for document in documents:
            if document.relations:
                self.subset(with_sentences(document, self.language), counts)
        total, kept = counts.total(), counts.pop(KEPT, 0)
        reasons = ", ".join(f"{count} ({reason})" for reason, count in counts.most_common())
        logger.info(
            "%s: kept %d of %d relations. Left out: %s.", path, kept, total, reasons or "none"
        )
        return documents

    def lazy_documents(self, path: str) -> Sequence[Document]:
        return self.documents(path)


def _unlinked(document: Document) -> Document:
    if not document.relations:
        return document
    return document.replace(relations=[replace(one, link=None) for one in document.relations])
