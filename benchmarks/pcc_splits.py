"""Put the Potsdam Commentary Corpus's trees on its raw texts, in DISRPT's three splits.

The rs3 files are tokenised, with a space before each comma, and a user's texts are not. The
training documents also get DISRPT's sentences, and the tags of its automatic dependency parses.

    python benchmarks/pcc_splits.py PCC DISRPT/deu.rst.pcc FOLDER
"""

import argparse
import re
from pathlib import Path

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.conllu_rows import Sentence, read_sentences, split_documents
from discourse_plugins.formats.corpora.conllu import treebank_layers
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.scoring.positions import shared_positions
from discourse_plugins.structures.document import Document


def on_raw_text(corpus: Path, id: str) -> Document:
    (tree,) = read_documents(corpus / "rst" / f"{id}.rs3")
    text = (corpus / "primary-data" / f"{id}.txt").read_text(encoding="utf-8")
    try:
        placed = from_json({"text": text, "edus": [edu.text for edu in tree.edus]})
    except FormatError:
        print(f"{id}: the raw text differs from the tree's, which is kept")
        return tree
    start, end = placed.edus[0].start, placed.edus[-1].end
    edus = [(edu.start - start, edu.end - start) for edu in placed.edus]
    return tree.replace(text=text[start:end], edus=edus)


def with_syntax(document: Document, conllu: list[Sentence]) -> Document:
    text, layers = treebank_layers(conllu)
    here, there = shared_positions(document, Document(text))
    moved = {
        name: [here.offsets(span) for span in there.spans(layers[name])]
        for name in ("sentences", "words")
    }
    return document.replace(**moved, word_tags=layers["word_tags"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "disrpt", "output"):
        parser.add_argument(name, type=Path)
    paths = parser.parse_args()
    paths.output.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev", "test"):
        tokens = (paths.disrpt / f"deu.rst.pcc_{split}.tok").read_text(encoding="utf-8")
        ids = re.findall(r"^# newdoc.id = (\S+)", tokens, re.MULTILINE)
        documents = [on_raw_text(paths.corpus, id) for id in ids]
        if split == "train":
            conllu = (paths.disrpt / "deu.rst.pcc_train.conllu").read_text(encoding="utf-8")
            parsed = {id: read_sentences(lines) for id, lines in split_documents(conllu)}
            documents = [with_syntax(document, parsed[document.id]) for document in documents]
        lines = map(write_document, documents)
        (paths.output / f"{split}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
