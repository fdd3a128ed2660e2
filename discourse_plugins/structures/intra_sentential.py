"""The implicit relations inside sentences that Zhao and Webber (2021) study."""

from __future__ import annotations

from collections import Counter

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE, RelationSubset


def intra_sentential(
    document: Document, *, keep_linked: bool = False, counts: Counter[str] | None = None
) -> tuple[Relation, ...]:
    """The document's relations in the `RelationSubset` called `implicit-in-sentence`."""
    return RelationSubset(IMPLICIT_IN_SENTENCE, keep_linked)(document, counts)
