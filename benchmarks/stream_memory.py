"""Peak memory while the training loader streams JSON Lines, as the number of words grows.

    python benchmarks/stream_memory.py ANALYSES.jsonl

The file is repeated until it has three million words, and then one epoch is read from it.
"""

import argparse
import math
import resource
import tempfile
from itertools import islice
from pathlib import Path

from allennlp.data import Vocabulary

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.dataset_readers.mixture import MixtureLoader
from discourse_plugins.formats.files import read_documents
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer

REPORTS = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("analyses", type=Path)
    parser.add_argument("--words", type=int, default=3_000_000)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    arguments = parser.parse_args()
    size = sum(len(document.text.split()) for document in read_documents(arguments.analyses))
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(math.ceil(arguments.words / size)):
            Path(folder, f"{copy}.jsonl").symlink_to(arguments.analyses.absolute())
        reader = CorpusReader({"tokens": WordpieceIndexer(arguments.encoder)})
        loader = MixtureLoader(reader, folder)
        loader.index_with(Vocabulary.from_instances(islice(loader.iter_instances(), 1)))
        print("| Words read | Peak MB |\n|---|---|")
        words = 0
        for number, batch in enumerate(loader, 1):
            words += len(batch["examples"][0].document.text.split())
            if number * REPORTS % len(loader) < REPORTS:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(f"| {words:,} | {peak:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
