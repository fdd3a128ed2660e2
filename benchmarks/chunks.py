"""`document.chunks` against packing sentences or paragraphs to the same limit, as a table.

    discourse parse $GUM/dev --afresh > dev.jsonl
    python benchmarks/chunks.py $GUM/dev dev.jsonl

Every method reads the analyses, and the gold annotation only judges their cuts.

- A satellite is parted if it and its nucleus lie in one paragraph, and a cut falls between the
  EDUs that head them. The figure is the number of such cuts.
- A pronoun is stranded if it is in the third person, and its gold chain has a noun phrase before
  it, but none before it in its chunk. One that is rightly replaced is not stranded.
"""

from __future__ import annotations

import argparse
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from resolved_text import is_right

from discourse_plugins import Document, Span, read_corpus, read_documents
from discourse_plugins.answers.english import PRONOUNS, THIRD_PERSON
from discourse_plugins.answers.resolution import replacements
from discourse_plugins.answers.tree_shape import nuclear_edus


def packed(document: Document, levels: Sequence[Sequence[Span]], limit: int) -> list[int]:
    """The starts of chunks that are filled greedily. A unit too long is cut at the next level."""

    def pieces(start: int, end: int, level: int) -> Iterator[tuple[int, int]]:
        size = len(document.text[start:end].split())
        if size <= limit or level == len(levels):
            yield start, size
            return
        starts = [start, *(unit.start for unit in levels[level] if start < unit.start < end)]
        for span in zip(starts, [*starts[1:], end], strict=True):
            yield from pieces(*span, level + 1)

    starts, filled = [], limit
    for start, size in pieces(0, len(document.text), 0):
        if filled + size > limit:
            starts.append(start)
            filled = 0
        filled += size
    return starts


def count(gold: Document, starts: Sequence[int], mended: set[Span]) -> Counter[str]:
    paragraphs, heads = [each.start for each in gold.paragraphs], nuclear_edus(gold)
    parting = set()
    for node in gold.rst:
        left, right = (gold.edus[heads[side]].start for side in (node.left, node.right))
        is_local = bisect_right(paragraphs, left) == bisect_right(paragraphs, right)
        if node.nuclearity != "NN" and is_local:
            parting.update(starts[bisect_right(starts, left) : bisect_right(starts, right)])
    stranded = 0
    for chain in gold.clusters:
        named = None  # the chunk of the chain's latest noun phrase
        for mention in sorted(chain):
            chunk = bisect_right(starts, mention.start)
            if mention.text.lower() not in PRONOUNS:
                named = chunk
            elif mention.text.lower() in THIRD_PERSON and mention not in mended:
                stranded += named not in (None, chunk)
    words = len(gold.text.split())
    return Counter(chunks=len(starts), words=words, parting=len(parting), stranded=stranded)


def methods(gold: Document, document: Document, limit: int) -> Iterator[tuple[str, Counter[str]]]:
    levels = [document.paragraphs, document.sentences, document.edus]
    yield "Packed sentences", count(gold, packed(document, levels[1:], limit), set())
    yield "Packed paragraphs", count(gold, packed(document, levels, limit), set())
    yield "`chunks`", count(gold, [each["span"][0] for each in document.chunks(limit)], set())
    starts = [each["span"][0] for each in document.chunks(limit, resolve=True)]
    mended = {
        each.pronoun
        for each in replacements(document)
        if bisect_right(starts, min(document.clusters[each.chain]).start)
        < bisect_right(starts, each.pronoun.start)
        and is_right(each, gold)
    }
    yield "`chunks`, resolved", count(gold, starts, mended)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("gold", help="a corpus's split, a folder or a file")
    parser.add_argument("analyses", help="the same texts, analysed afresh")
    parser.add_argument("--max-words", type=int, nargs="+", default=[50, 100, 200])
    arguments = parser.parse_args()
    gold = {document.id: document for document in read_corpus(arguments.gold)}
    analyses = list(read_documents(arguments.analyses))
    print("| Limit | Method | Chunks | Full | Cuts that part a satellite | Stranded pronouns |")
    print("|---|---|---|---|---|---|")
    for limit in arguments.max_words:
        totals: dict[str, Counter[str]] = {}
        for document in analyses:
            for name, counts in methods(gold[document.id], document, limit):
                totals.setdefault(name, Counter()).update(counts)
        for name, total in totals.items():
            full = f"{total['words'] / total['chunks'] / limit:.0%}"
            cells = limit, name, total["chunks"], full, total["parting"], total["stranded"]
            print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
