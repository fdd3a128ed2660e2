"""The reader of corpora with PDTB-style relations, which says how many of them count."""

import logging
from collections import Counter
from dataclasses import replace
from typing import Any

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.intra_sentential import KEPT, intra_sentential

logger = logging.getLogger(__name__)


class RelationReader(CorpusReader):
    """Takes the settings of `discourse_corpus` too.

    # Parameters

    keep_linked : `bool`, optional (default = `False`)
        Also learn and score the implicit relations that are linked to an explicit one. The
        documents lose their links, so whatever scores them counts these relations as well.
    """

    def __init__(self, keep_linked: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep_linked = keep_linked

    def documents(self, path: str) -> list[Document]:
        documents = super().documents(path)
        if self._keep_linked:
            documents = [_unlinked(document) for document in documents]
        counts: Counter[str] = Counter()
        for document in documents:
            intra_sentential(document, counts=counts)
        total, kept = counts.total(), counts.pop(KEPT, 0)
        reasons = ", ".join(f"{count} ({reason})" for reason, count in counts.most_common())
        logger.info(
            "%s: kept %d of %d relations. Left out: %s.", path, kept, total, reasons or "none"
        )
        return documents


def _unlinked(document: Document) -> Document:
    if not document.relations:
        return document
    return document.replace(relations=[replace(one, link=None) for one in document.relations])
