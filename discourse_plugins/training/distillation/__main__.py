"""Label texts with a teacher. A run that was stopped goes on when the command is repeated."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from discourse_plugins.cli.library_threads import limit_library_threads
from discourse_plugins.errors import DiscourseError


def main() -> None:
    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    parser.add_argument("texts", nargs="+", help="files or folders of texts")
    parser.add_argument("-o", dest="folder", type=Path, required=True, help="for the labels")
    parser.add_argument("--model", default="large", help="the teacher (large)")
    parser.add_argument("--share", type=float, default=1, help="the part to label (1)")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use (1)")
    given = parser.parse_args()
    if not 0 < given.share <= 1 or given.jobs < 1:
        parser.error("--share must be above 0 and at most 1, and --jobs 1 or more")
    limit_library_threads()
    from discourse_plugins.formats.files import read_documents
    from discourse_plugins.training.distillation.labelling import label_texts

    texts = (text for path in given.texts for text in read_documents(path))
    try:
        labelled = label_texts(texts, given.model, given.folder, given.share, given.jobs)
        words = [len(each.text.split()) for each in tqdm(labelled, unit=" texts", disable=None)]
    except DiscourseError as error:
        sys.exit(f"error: {error}")
    print(f"New texts labelled: {len(words):,}, with {sum(words):,} words.", file=sys.stderr)


if __name__ == "__main__":
    main()
