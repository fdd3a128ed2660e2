"""The names by which a page's address finds its documents, also after the page is rebuilt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from discourse_plugins.structures.document import Document


def addresses(documents: Sequence[Document]) -> list[str]:
    """Each document's id. One that is blank or repeated gets a checksum of the text after it,
    and the copies of a document are numbered."""
    ids = Counter(" ".join(document.id.split()) for document in documents)
    seen: Counter[str] = Counter()
    found = []
    for document in documents:
        address = " ".join(document.id.split())
        if not address or ids[address] > 1:
            address += f"~{crc32(document.text.encode(errors='replace')):08x}"
        seen[address] += 1
        found.append(address if seen[address] == 1 else f"{address}~{seen[address]}")
    return found
