"""Random splits and folds of a corpus. A document is never divided between train and test."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError

from discourse_plugins.formats.corpora.splits import USUAL_SPLITS
from discourse_plugins.structures.document import Document


class Split(Registrable):
    """Pools a corpus's train, dev and test documents, shuffles them by `seed`, and splits them."""

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def part(self, place: int, count: int) -> str:
        """`train`, `dev` or `test`, for the document at this index among `count` shuffled ones."""
        raise NotImplementedError

    def select(self, pool: Sequence[Document], part: str) -> list[Document]:
        # The order comes from a hash of the text, so copies of one document get the same split.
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
    """The paths of train, dev and test, given one such as `data/dev.jsonl`. Otherwise none."""
    if path.stem.lower() not in USUAL_SPLITS:
        return []
    return [path.with_stem(name) for name in USUAL_SPLITS]
