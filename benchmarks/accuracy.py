"""An exported model's accuracy from raw text, through `discourse parse`, as Markdown tables.

    python benchmarks/accuracy.py $GUM/test
    python benchmarks/accuracy.py $GUM/dev --model MODEL_DIR --archive DIR/model.tar.gz

With --archive, `allennlp predict` is given the same texts, to show what export costs.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.scoring.confidences import OUTCOMES, calibration_error
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.structures.document import Document

FIGURES = {
    "Sentences": ("sentences", "f1"),
    "EDUs": ("segmentation", "f1"),
    "Span": ("parseval", "span"),
    "Nuclearity": ("parseval", "nuclearity"),
    "Relation": ("parseval", "relation"),
    "Full": ("parseval", "full"),
    "Full, fine labels": ("parseval_fine", "full"),
    "Arg1": ("relations", "arg1_f1"),
    "Arg2": ("relations", "arg2_f1"),
    "Arguments and sense": ("relations", "f1"),
    "Connectives": ("all_relations", "connectives"),
    "Explicit relations": ("all_relations", "explicit"),
    "Implicit and AltLex, inside sentences": ("all_relations", "implicit_within"),
    "Implicit and AltLex, between sentences": ("all_relations", "implicit_between"),
    "All relations": ("all_relations", "all"),
    "CoNLL": ("coreference", "conll"),
}
# The table by genre leaves out relations, because one genre has too few of them.
GENRE_FIGURES = ("EDUs", "Span", "Full", "CoNLL")


def predict(inputs: list[Document], model: str | None, archive: str | None) -> dict[str, Any]:
    """Each system's documents."""
    with tempfile.TemporaryDirectory() as folder:
        texts, output = Path(folder, "texts.jsonl"), Path(folder, "output.jsonl")
        texts.write_text("".join(map(write_document, inputs)), "utf-8")
        parse = [sys.executable, "-m", "discourse_plugins", "parse", texts]
        with output.open("wb") as file:
            subprocess.run(parse + (["--model", model] if model else []), stdout=file, check=True)
        systems = {"Exported": list(read_documents(output))}
        if archive:
            command = [sys.executable, "-m", "allennlp", "predict", archive, texts, "--silent"]
            command += ["--output-file", output, "--include-package", "discourse_plugins"]
            subprocess.run(command, stdout=sys.stderr, check=True)
            systems["Archive"] = list(read_documents(output))
    return systems


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def print_overall(gold: list[Document], systems: dict[str, Any], classes: str | None) -> None:
    reports = [
        score_documents(gold, predicted, classes=classes, intervals=True)
        for predicted in systems.values()
    ]
    intervals = reports[0]["intervals"]
    rows = [
        [
            name,
            *(f"{report[section][key]:.1f}" for report in reports),
            "{:.1f} to {:.1f}".format(*intervals[section][key]) if section in intervals else "",
        ]
        for name, (section, key) in FIGURES.items()
        if section in reports[0]
    ]
    print_table(["F1", *systems, "95% interval, exported"], rows)


def print_genres(gold: list[Document], predicted: list[Document]) -> None:
    genres = defaultdict(list)
    for pair in zip(gold, predicted, strict=True):
        if pair[0].id.startswith("GUM_"):
            genres[pair[0].id.split("_")[1]].append(pair)
    rows = []
    for genre, pairs in sorted(genres.items()):
        report = score_documents(*zip(*pairs, strict=True))
        figures = (
            report.get(section, {}).get(key) for section, key in map(FIGURES.get, GENRE_FIGURES)
        )
        rows.append([genre, *("" if figure is None else f"{figure:.1f}" for figure in figures)])
    if rows:
        print_table(["Genre", *GENRE_FIGURES], rows)


def print_calibration(gold: list[Document], predicted: list[Document]) -> None:
    rows = []
    for layer, judge in OUTCOMES.items():
        pairs = [pair for pair in zip(gold, predicted, strict=True) if pair[0].has(layer)]
        if outcomes := [outcome for pair in pairs for outcome in judge(*pair)]:
            rows.append([layer, str(len(outcomes)), f"{calibration_error(outcomes):.3f}"])
    print_table(["Confidences of", "Items", "Expected calibration error"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("gold", help="a corpus's split, a folder or a file")
    parser.add_argument("--model", help="an exported model, in place of the bundled one")
    parser.add_argument("--archive", help="the archive that the model was exported from")
    parser.add_argument("--classes", choices=["gum", "rst-dt"], help="as in `discourse score`")
    parser.add_argument("--blocks", action="store_true", help="give the gold blocks and speakers")
    arguments = parser.parse_args()
    gold = list(read_corpus(arguments.gold))
    inputs = [document.only() for document in gold]
    if arguments.blocks:
        inputs = [each.only("blocks") for each in read_corpus(arguments.gold, layers=["blocks"])]
        if not any(each.blocks for each in inputs):
            parser.error("--blocks needs a corpus that has them")
    systems = predict(inputs, arguments.model, arguments.archive)
    print_overall(gold, systems, arguments.classes)
    print_genres(gold, systems["Exported"])
    if not arguments.classes:
        print_calibration(gold, systems["Exported"])


if __name__ == "__main__":
    try:
        main()
    except DiscourseError as error:
        sys.exit(f"error: {error}")
