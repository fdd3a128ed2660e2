"""How many pronouns `resolved_text` replaces, and how many rightly, as a Markdown table.

    discourse parse $GUM/dev --afresh > dev.jsonl
    python benchmarks/resolved_text.py $GUM/dev dev.jsonl

A replacement is right if the pronoun's gold chain has the mention that the name was taken from,
or another with the same core. The share replaced is of the third-person pronouns in gold chains.
"""

from __future__ import annotations

import argparse
from collections import Counter

from discourse_plugins import Document, read_corpus, read_documents
from discourse_plugins.answers.english import THIRD_PERSON
from discourse_plugins.answers.phrases import cores
from discourse_plugins.answers.resolution import Replacement, replacements
from discourse_plugins.answers.shown import one_line

THRESHOLDS = (0.0, 0.5, 0.7, 0.9)


def is_right(replacement: Replacement, gold: Document) -> bool:
    chain = next((chain for chain in gold.clusters if replacement.pronoun in chain), ())
    spans = replacement.source, *chain
    source, *others = (cores(one_line(gold, span).lower()) for span in spans)
    return any(source[0] in other for other in others)


def count(gold: Document, analysed: Document, threshold: float) -> Counter[str]:
    mentions = {mention for chain in gold.clusters for mention in chain}
    pronouns = {mention for mention in mentions if mention.text.lower() in THIRD_PERSON}
    found = replacements(analysed, threshold)
    return Counter(
        pronouns=len(pronouns),
        replacements=len(found),
        replaced=sum(each.pronoun in pronouns for each in found),
        right=sum(is_right(each, gold) for each in found),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("gold", help="a corpus's split, a folder or a file")
    parser.add_argument("analyses", help="the same texts, analysed afresh")
    arguments = parser.parse_args()
    gold = {document.id: document for document in read_corpus(arguments.gold)}
    analyses = list(read_documents(arguments.analyses))
    is_scored = any(document.has("cluster_confidences") for document in analyses)
    runs = [
        (f"Predicted, threshold {threshold}" if is_scored else "Predicted", analyses, threshold)
        for threshold in (THRESHOLDS if is_scored else [0.0])
    ]
    print("| Chains | Replacements | Right | Pronouns replaced |\n|---|---|---|---|")
    for name, documents, threshold in [*runs, ("Gold", list(gold.values()), 0.0)]:
        total = sum((count(gold[each.id], each, threshold) for each in documents), Counter())
        right = total["right"] / max(total["replacements"], 1)
        replaced = f"{total['replaced'] / max(total['pronouns'], 1):.1%} of {total['pronouns']}"
        print(f"| {name} | {total['replacements']} | {right:.1%} | {replaced} |")


if __name__ == "__main__":
    main()
