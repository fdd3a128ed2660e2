"""Other splits than a corpus's own. They deal out whole documents, so no sentence leaks."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError

from discourse_plugins.formats.corpora.splits import USUAL_SPLITS
from discourse_plugins.structures.document import Document


class Split(Registrable):
    """Pools train, dev and test, shuffles them by `seed`, and deals them out again."""

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def part(self, place: int, count: int) -> str:
        """Whether this place among `count` shuffled documents is in train, dev or test."""
        raise NotImplementedError

    def select(self, pool: Sequence[Document], part: str) -> list[Document]:
        # Keyed by text, so that copies of one document stay together.
        keys = [
            hashlib.sha256(f"{self._seed} {document.text}".encode(errors="replace")).digest()
            for document in pool
        ]
        places = {key: place for place, key in enumerate(sorted(set(keys)))}
        parts = (self.part(places[key], len(places)) for key in keys)
        return [document for document, own in zip(pool, parts, strict=True) if own == part]


@Split.register("random")
class RandomSplit(Split):
    """60% for training, and 20% each for dev and test."""

    def part(self, place: int, count: int) -> str:
        return ("train", "train", "train", "dev", "test")[5 * place // count]


@Split.register("fold")
class FoldSplit(Split):
    """Fold `fold` of `folds`, counted from 0, is the test set, and the next one is dev."""

    def __init__(self, fold: int, folds: int, seed: int = 0) -> None:
        super().__init__(seed)
        if folds < 3 or not 0 <= fold < folds:
            raise ConfigurationError(
                f"there is no fold {fold} of {folds}: folds count from 0, and 3 is the fewest"
            )
        self._fold = fold
        self._folds = folds

    def part(self, place: int, count: int) -> str:
        return {0: "test", 1: "dev"}.get((place - self._fold) % self._folds, "train")


def sibling_splits(path: Path) -> list[Path]:
    """`$GUM/dev` or `data/dev.jsonl` with its two fellows, or none if it is not so named."""
    if path.stem.lower() not in USUAL_SPLITS:
        return []
    return [path.with_stem(name) for name in USUAL_SPLITS]
