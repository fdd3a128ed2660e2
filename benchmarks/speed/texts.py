"""The benchmark's inputs, as files, from GUM."""

from __future__ import annotations

import itertools
import json
import math
import re
from pathlib import Path

from stopwatch import WARM_UP

from discourse_plugins.formats.corpora.gum import read_gum

SHORT_WORDS, LONG_WORDS = 50_000, 500_000
COPIES_FOR_MANY = 4


def write_inputs(gum: Path, folder: Path, fraction: float) -> dict[str, int]:
    """Gives the number of words in each file. A word is what white space sets apart."""
    test = list(read_gum(gum / "test", layers=["edus"]))
    test = test[: math.ceil(len(test) * fraction)]
    train = "\n\n".join(document.text for document in read_gum(gum / "train", layers=["edus"]))
    files = {
        "sentence": [{"text": WARM_UP["text"]}],
        "test": [{"text": document.text, "edus": document.edus} for document in test],
        "many": [{"text": document.text} for document in test] * COPIES_FOR_MANY,
        "short": [{"text": _first_words(train, math.ceil(SHORT_WORDS * fraction))}],
        "long": [{"text": _first_words(train, math.ceil(LONG_WORDS * fraction))}],
    }
    for name, documents in files.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(one) + "\n" for one in documents))
    return {name: sum(len(one["text"].split()) for one in files[name]) for name in files}


def _first_words(text: str, count: int) -> str:
    """The text is repeated where it is too short."""
    repeated = "\n\n".join([text] * math.ceil(count / len(text.split())))
    last = next(itertools.islice(re.finditer(r"\S+", repeated), count - 1, None))
    return repeated[: last.end()]
