"""A split is named as the last part of a path: `$GUM/dev` is no folder, but GUM's dev set."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from discourse_plugins.errors import InputError
from discourse_plugins.formats.text import AnyPath

ALL = "all"
USUAL_SPLITS = ("train", "dev", "test")
CHECK_VARIABLE = "If the path comes from an environment variable, check that it is set."


@dataclass(frozen=True)
class Layout:
    """How a corpus is recognised. `find` gives its root in a user's folder, or else None."""

    name: str
    expected: str
    find: Callable[[Path], Path | None]
    splits: Sequence[str] = USUAL_SPLITS

    def holds(self, path: Path) -> bool:
        """Whether the path is this corpus, or names a split of it, rightly or not."""
        may_name_split = path.name.lower() in self.splits or not path.exists()
        return bool(self.find(path) or (may_name_split and self.find(path.parent)))

    def empty(self, root: Path, split: str) -> InputError:
        return InputError(
            f"this copy of {self.name} has no documents in the split {split!r}",
            remedy="Name another split, or add that part of the corpus.",
            file=root,
        )

    def locate(self, path: AnyPath) -> tuple[Path, str]:
        """The corpus's root and the split. The root alone means every split."""
        path = Path(path)
        split = path.name.lower()
        names_split = split in (*self.splits, ALL)
        if root := self.find(path):
            return root, ALL
        if root := self.find(path.parent):
            if names_split:
                return root, split
            raise InputError(
                f"{self.name} has no split called {path.name!r}",
                remedy=f"End the path with one of: {', '.join(self.splits)}, {ALL}.",
                file=path,
            )
        folder = path.parent if names_split else path
        raise InputError(
            f"this folder does not hold {self.name}" if folder.is_dir() else "no such folder",
            remedy=f"Name the folder with {self.expected}, then the split, as in FOLDER/train. "
            + CHECK_VARIABLE,
            file=folder,
        )

    def split_files(self, path: AnyPath, names: Mapping[str, str]) -> list[Path]:
        """For a corpus with one file a split: those of `names` that the path asks for."""
        root, split = self.locate(path)
        files = [root / name for part, name in names.items() if split in (part, ALL)]
        if not (present := [file for file in files if file.exists()]):
            raise self.empty(root, split)
        return present


def first_holding(folder: Path, places: Sequence[str], *patterns: str) -> Path | None:
    """The first of these places below the folder where every pattern matches something."""
    for place in places:
        if all(any((folder / place).glob(pattern)) for pattern in patterns):
            return folder / place
    return None


def first_holding_only(folder: Path, places: Sequence[str], *patterns: str) -> Path | None:
    """The first of these places where some files match the patterns, and no others of their
    extension. A folder with other data too is no corpus, since that data would go unread."""
    for place in places:
        files = visible(folder / place, f"*{Path(patterns[0]).suffix}")
        if files and all(any(map(file.match, patterns)) for file in files):
            return folder / place
    return None


def visible(folder: Path, pattern: str) -> list[Path]:
    """The matching files in order, without hidden ones such as the `._` copies of macOS."""
    return sorted(file for file in folder.glob(pattern) if not file.name.startswith("."))
