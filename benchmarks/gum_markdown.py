"""What a text's blocks gain in Span and Full, on GUM written out as Markdown.

    python benchmarks/gum_markdown.py $GUM/dev [--model MODEL_DIR]

The second table says how often the annotators' own trees follow the blocks.
"""

from __future__ import annotations

import argparse
import string
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from accuracy import print_table

import discourse_plugins
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.formats.markup.aligned import AlignedText, Piece
from discourse_plugins.runtime.analyzer import Analyzer
from discourse_plugins.scoring.bootstrap import paired_bootstrap
from discourse_plugins.scoring.counts import Counts, total
from discourse_plugins.scoring.report import compare, report_of
from discourse_plugins.structures.block import HEADING, ITEM, LIST, QUOTATION, Block
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.sections import sections
from discourse_plugins.structures.span import Offsets, strip_span

WRITTEN_KINDS = {
    "Markdown": (HEADING, LIST, ITEM, QUOTATION),
    "Markdown, headings only": (HEADING,),
    "Markdown, lists and quotations only": (LIST, ITEM, QUOTATION),
}


def markdown_pieces(document: Document, kinds: Collection[str]) -> Iterator[Piece]:
    """The document as Markdown, in which blocks of other kinds than these are paragraphs."""
    text, previous = document.text, []
    for start, end in document.paragraphs:
        around = [
            block
            for block in document.blocks
            if block.kind in kinds and block.span.start <= start and end <= block.span.end
        ]
        shared = [block for block in around if block in previous]
        if start:
            blank_line = "".join(_prefix(block, start, document) for block in shared)
            yield f"\n{blank_line}\n", start, start
        yield "".join(_prefix(block, start, document) for block in around), start, start
        for place, character in enumerate(text[start:end], start):
            yield "\\" * (character in string.punctuation) + character, place, place + 1
        previous = around


def _prefix(block: Block, start: int, document: Document) -> str:
    """What a `block` puts before the paragraph at `start`."""
    if block.kind == HEADING:
        return "#" * (block.level or 1) + " "
    if block.kind == ITEM and block.span.start == start:
        # Two lists in a row would be read as one if they had the same bullet.
        lists = [each for each in document.blocks if each.kind == LIST]
        own = [n for n, each in enumerate(lists) if each.span.start <= start < each.span.end]
        return "-*"[max(own, default=0) % 2] + " "
    return {ITEM: "  ", QUOTATION: "> "}.get(block.kind, "")


def analysed_as_markdown(analyzer: Analyzer, gold: Document, kinds: Collection[str]) -> Document:
    """The tree of the document's Markdown, moved back onto the document's own text."""
    markdown = AlignedText(markdown_pieces(gold, kinds))
    result = analyzer(markdown.text, markup="markdown", layers=["rst"])
    edus = [strip_span(gold.text, *markdown.source_span(*edu)) for edu in result.edus]
    return Document(gold.text, gold.id, edus=edus, rst=result.rst)


def figures(counts: Counts) -> dict[str, float]:
    parseval = report_of([counts], ["rst"])["parseval"]
    return {"Span": parseval["span"], "Full": parseval["full"]}


def print_gains(gold: Sequence[Document], analyzer: Analyzer) -> None:
    texts = (Document(each.text, each.id) for each in gold)
    plain = compare(gold, analyzer.pipe(texts, markup="plain", layers=["rst"])).counts
    rows = [["Plain text", *(f"{value:.1f}" for value in figures(total(plain)).values()), "", ""]]
    for name, kinds in WRITTEN_KINDS.items():
        predicted = [analysed_as_markdown(analyzer, each, kinds) for each in gold]
        counts = compare(gold, predicted).counts
        gains = paired_bootstrap([plain], [counts], figures).values()
        rows.append(
            [
                name,
                *(f"{value:.1f}" for value in figures(total(counts)).values()),
                *(f"{gain.value:+.1f} ({gain.low:+.1f} to {gain.high:+.1f})" for gain in gains),
            ]
        )
    print_table(["Input", "Span", "Full", "Gain in Span", "Gain in Full"], rows)


def annotators_choices(document: Document) -> Iterator[tuple[str, bool]]:
    """Each demand of the blocks on more than one EDU, and whether the gold tree meets it."""
    nodes = {node.span: node for node in document.rst}

    def edus_in(span: Offsets) -> Offsets:
        first, end = (sum(edu.start < edge for edu in document.edus) for edge in span)
        return first, end

    for section in sections(document.blocks, len(document.text)):
        whole, heading = edus_in(section.span), edus_in(section.heading.span)
        if whole != heading:
            node = nodes.get(whole)
            is_satellite = bool(node and (node.split, node.nuclearity) == (heading[1], "SN"))
            name = "title" if section.heading.level == 1 else "later heading"
            yield f"The section of a {name} is a subtree", node is not None
            yield f"A {name} is the satellite of its whole section", is_satellite
    for block in document.blocks:
        first, end = edus_in(block.span)
        if block.kind in (LIST, ITEM, QUOTATION) and end - first > 1:
            yield f"Each {block.kind} is a subtree", (first, end) in nodes


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("gold", help="a split of GUM")
    parser.add_argument("--model", help="an exported model, in place of the bundled one")
    arguments = parser.parse_args()
    gold = list(read_corpus(arguments.gold, layers=["rst", "blocks"]))
    print_gains(gold, discourse_plugins.load(arguments.model))
    choices = Counter(choice for document in gold for choice in annotators_choices(document))
    rows = [
        [name, f"{choices[name, True]} of {choices[name, True] + choices[name, False]}"]
        for name in sorted({name for name, _ in choices})
    ]
    print_table(["In the gold trees", "Times"], rows)


if __name__ == "__main__":
    main()
