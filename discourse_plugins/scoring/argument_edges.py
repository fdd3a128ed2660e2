"""PDTB-3's arguments leave out the punctuation at their edges, and GUM's keep it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from discourse_plugins.scoring.pairing import DocumentPair
from discourse_plugins.structures.document import Document

_EDGE_PUNCTUATION = re.compile(r"^\W+|(?<=\w)\W+$")
# The warning is given only if there are more near misses than this for each exact match.
_TELLING_SHARE = 0.2


def punctuation_mismatch(pairs: Iterable[DocumentPair]) -> str | None:
    """A warning, where the argument figures are low merely because the conventions differ."""
    exact = near = 0
    for gold, predicted in pairs:
        wanted, found = _arguments(gold), _arguments(predicted)
        exact += len(wanted & found)
        near += len(_trimmed(wanted - found) & _trimmed(found - wanted))
    if near <= _TELLING_SHARE * exact:
        return None
    return (
        f"{near} argument(s) differ from gold only in the punctuation at their edges, "
        "and count as wrong."
    )


def _arguments(document: Document) -> set[tuple[str, ...]]:
    return {
        tuple("".join(document.text[start:end].split()) for start, end in argument)
        for relation in document.relations
        for argument in (relation.arg1, relation.arg2)
    }


def _trimmed(arguments: Iterable[tuple[str, ...]]) -> set[tuple[str, ...]]:
    return {tuple(_EDGE_PUNCTUATION.sub("", piece) for piece in pieces) for pieces in arguments}
