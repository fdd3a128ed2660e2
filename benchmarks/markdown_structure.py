"""Whether analyses follow the sections, lists and items of real Markdown documents.

    python benchmarks/markdown_structure.py FILE... [--documents 20] [--model MODEL_DIR]

It draws from the documents that have two headings and a list. Their structure is taken from the
line numbers that markdown-it gives, and not from the `blocks` layer.
"""

from __future__ import annotations

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, compress, islice
from pathlib import Path

from accuracy import print_table
from markdown_it import MarkdownIt

import discourse_plugins
from discourse_plugins.formats.files import read_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import LINE_END, Offsets

SECTION, LIST, ITEM = CHECKS = (
    "Sections that are a subtree",
    "Lists that are a subtree",
    "Items that open an EDU",
)
_MARKUP = re.compile(r"!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|<[^>]*>|^[\s>]*\d+[.)]", re.MULTILINE)


def structure(text: str) -> list[tuple[str, Offsets]]:
    """Each check, with the span of the whole lines that it is about."""
    starts = [0, *(match.end() for match in re.finditer(LINE_END, text)), len(text)]
    found, headings = [], []
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        span = (starts[token.map[0]], starts[token.map[1]]) if token.map else (0, 0)
        if token.type == "heading_open" and token.level == 0:
            headings.append((token.tag, span[0]))
        elif token.type in ("bullet_list_open", "ordered_list_open"):
            found.append((LIST, span))
        elif token.type == "list_item_open":
            found.append((ITEM, span))
    for number, (tag, start) in enumerate(headings, 1):
        ends = (later for other, later in headings[number:] if other <= tag)
        found.append((SECTION, (start, next(ends, len(text)))))
    return found


def outcomes(document: Document) -> Iterator[tuple[str, bool]]:
    """Each check on the document, and whether it holds. Only words count, and no markup."""
    text = document.text

    def has_words(start: int, end: int) -> bool:
        return start < end and bool(re.search(r"[^\W_]", _MARKUP.sub("", text[start:end])))

    is_counted = [has_words(*edu) for edu in document.edus]
    edus, numbers = list(compress(document.edus, is_counted)), [0, *accumulate(is_counted)]
    subtrees = {(numbers[node.span[0]], numbers[node.span[1]]) for node in document.rst}
    for check, (start, end) in structure(text):
        inside = [
            n for n, edu in enumerate(edus) if has_words(max(edu[0], start), min(edu[1], end))
        ]
        if inside:
            first, last = inside[0], inside[-1]
            opens, closes = not has_words(edus[first][0], start), not has_words(end, edus[last][1])
            is_node = first == last or (first, last + 1) in subtrees
            yield check, opens and (check == ITEM or (closes and is_node))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, help="Markdown, or JSON Lines that name it")
    parser.add_argument("--documents", type=int, default=20, help="how many to draw")
    parser.add_argument("--model", help="an exported model, in place of the bundled one")
    arguments = parser.parse_args()
    documents = (each for path in arguments.paths for each in read_documents(path))
    texts = [each.text for each in documents if each.markup == "markdown"]
    random.Random(0).shuffle(texts)
    drawn = list(islice(filter(_is_structured, texts), arguments.documents))
    analyzer = discourse_plugins.load(arguments.model)
    columns = []
    for markup in ("plain", "markdown"):
        analyses = analyzer.pipe(drawn, markup=markup, layers=["rst"])
        counts = Counter(outcome for each in analyses for outcome in outcomes(each))
        columns.append(
            [f"{counts[c, True]} of {counts[c, True] + counts[c, False]}" for c in CHECKS]
        )
    header = [f"In {len(drawn)} documents", "Read as plain text", "Read as Markdown"]
    print_table(header, [list(row) for row in zip(CHECKS, *columns, strict=True)])


def _is_structured(text: str) -> bool:
    counts = Counter(check for check, _ in structure(text))
    return counts[SECTION] > 1 and counts[LIST] > 0


if __name__ == "__main__":
    main()
