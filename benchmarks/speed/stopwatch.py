"""Times the programs that are compared. It imports nothing of ours, since dipo runs it too."""

import json
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

# The warm-up text is not from the corpus, so that it puts none of the timed words into a cache.
WARM_UP = {"text": "Ana left early to catch her train.", "edus": [[0, 14], [15, 34]]}


def report(
    corpus: str, prepare: Callable[[dict], object], work: Callable, packages: list[str]
) -> None:
    """Print the seconds that `work` takes on all documents, once the model is loaded and warm."""
    lines = Path(corpus).read_text("utf-8").splitlines()
    inputs = [prepare(json.loads(line)) for line in lines]
    work(prepare(WARM_UP))
    start = time.perf_counter()
    for each in inputs:
        work(each)
    seconds = time.perf_counter() - start
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    print(json.dumps({"seconds": seconds, "versions": versions}))
