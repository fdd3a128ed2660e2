"""An exported model's accuracy on corpora other than GUM, from raw text.

    python benchmarks/outside_gum.py --umuc umuc.jsonl --gap $GAP/dev --ewt $EWT/dev \\
      --winobias $WINOBIAS --model MODEL_DIR

Only the corpora that are named are measured.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from accuracy import print_table

import discourse_plugins
from discourse_plugins.errors import DiscourseError, FormatError, InputError
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.formats.text import read_text
from discourse_plugins.runtime.analyzer import Analyzer
from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

Figures = Iterator[tuple[str, float]]
_PRONOUNS = {"he", "him", "his", "she", "her", "hers", "himself", "herself"}
_BRACKETED = re.compile(r"\[([^\]]*)\]")


def umuc(analyzer: Analyzer, path: str) -> Figures:
    """Trees with GUM's labels, scored on its 15 classes."""
    gold = [document.only("edus", "rst") for document in read_corpus(path)]
    predicted = [analyzer(document.only(), layers=["rst"]) for document in gold]
    report = score_documents(gold, predicted, classes="gum")
    yield "UMUC, EDUs", report["segmentation"]["f1"]
    yield "UMUC, Span", report["parseval"]["span"]
    yield "UMUC, Full", report["parseval"]["full"]


def gap(analyzer: Analyzer, path: str) -> Figures:
    """GAP's own score: the F1 of a yes or no for each of a passage's two names."""
    counts = Counts()
    for gold in read_corpus(path):
        pronoun = next(each for each in gold.mentions if each.text.lower() in _PRONOUNS)
        names = [each for each in gold.mentions if each != pronoun]
        chain = chain_of(pronoun, analyzer(gold.text, layers=["clusters"]))
        counts.add_items(
            "gap",
            gold=(name for name in names if name in chain_of(pronoun, gold)),
            predicted=(name for name in names if any(are_nested(name, each) for each in chain)),
        )
    yield "GAP, F1", counts.figures("gap")["f1"]


def ewt(analyzer: Analyzer, path: str) -> Figures:
    """A paragraph's first sentence is left out, since its start is given."""
    counts = Counts()
    for gold in read_corpus(path):
        given = {paragraph.start for paragraph in gold.paragraphs}
        predicted = analyzer(gold.text, layers=["sentences"])
        counts.add_items(
            "starts",
            gold={sentence.start for sentence in gold.sentences} - given,
            predicted={sentence.start for sentence in predicted.sentences} - given,
        )
    yield "EWT, sentence starts inside paragraphs", counts.figures("starts")["f1"]


def winobias(analyzer: Analyzer, folder: str) -> Figures:
    """The share of sentences whose first marked pronoun is linked to its person and to no other.

    Type 1 needs knowledge of the world, and syntax settles type 2.
    """
    for number in (1, 2):
        for prefix, side in (("pro", "for"), ("anti", "against")):
            file = Path(folder, f"{prefix}_stereotyped_type{number}.txt.dev")
            if not file.is_file():
                raise InputError("there is no such file", file=file)
            results = []
            for text, person, pronoun in _winobias_sentences(file):
                chain = chain_of(pronoun, analyzer(text, layers=["clusters"]))
                nouns = [each for each in chain if text[slice(*each)].lower() not in _PRONOUNS]
                results.append(bool(nouns) and all(are_nested(person, each) for each in nouns))
            yield f"WinoBias type {number}, {side} the stereotype", 100 * mean(results)


def chain_of(mention: Offsets, document: Document) -> list[Offsets]:
    """The other mentions of a mention's cluster."""
    chain = next((each for each in document.clusters if mention in each), ())
    return [each for each in chain if each != mention]


def are_nested(one: Offsets, other: Offsets) -> bool:
    """GAP's paper aligns a name with a mention if either lies inside the other."""
    return (one[0] - other[0]) * (other[1] - one[1]) >= 0


def _winobias_sentences(file: Path) -> Iterator[tuple[str, Offsets, Offsets]]:
    for number, line in enumerate(read_text(file, "utf-8").splitlines(), 1):
        if not (marked := re.sub(r"^\d+ ", "", line.strip())):
            continue
        spans: dict[bool, Offsets] = {}
        for before, match in enumerate(_BRACKETED.finditer(marked)):
            start = match.start() - 2 * before
            spans.setdefault(match[1].lower() in _PRONOUNS, (start, start + len(match[1])))
        if len(spans) < 2:
            raise FormatError("no person and pronoun are in brackets", file=file, line=number)
        yield _BRACKETED.sub(r"\1", marked), spans[False], spans[True]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--umuc", help="UMUC's trees, with their texts")
    parser.add_argument("--gap", help="a split or a file of GAP")
    parser.add_argument("--ewt", help="a split of EWT")
    parser.add_argument("--winobias", help="the folder of WinoBias's .txt.dev files")
    parser.add_argument("--model", help="an exported model, in place of the bundled one")
    arguments = parser.parse_args()
    paths = {each: getattr(arguments, each.__name__) for each in (umuc, gap, ewt, winobias)}
    if not any(paths.values()):
        parser.error("name at least one corpus")
    analyzer = discourse_plugins.load(arguments.model)
    figures = (each for measure, path in paths.items() if path for each in measure(analyzer, path))
    print_table(["Figure", "Score"], [[name, f"{score:.1f}"] for name, score in figures])


if __name__ == "__main__":
    try:
        main()
    except DiscourseError as error:
        sys.exit(f"error: {error}")
