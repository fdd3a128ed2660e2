"""The record of what each result in a folder was made from, which `--resume` goes by."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from discourse_plugins.errors import InputError
from discourse_plugins.formats.text import write_atomically

RECORD = ".discourse-resume"


class ResumeRecord:
    """A hidden file with one line for each result: its path, and a digest of what made it.

    Lines are appended as results are written, and the last one for a path counts. A kill can
    therefore cost a result that has to be made again, but cannot leave a wrong one trusted.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / RECORD
        self._digests: dict[str, str] = {}
        self._has_grown = False
        with suppress(OSError), self._file.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError):  # a line that a kill cut short
                    name, digest = json.loads(line)
                    self._digests[name] = digest

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *details: object) -> None:
        if error_type is None and self._has_grown:
            entries = sorted(entry for entry in self._digests.items() if entry[1])
            write_atomically(self._file, "".join(f"{json.dumps(each)}\n" for each in entries))

    def is_done(self, paths: Sequence[Path], digest: str) -> bool:
        """Whether a result's files are all there, and were made from what `digest` stands for."""
        is_recorded = self._digests.get(self._name(paths)) == digest
        return is_recorded and all(path.is_file() for path in paths)

    def write(self, paths: Sequence[Path], digest: str, write_result: Callable[[], bool]) -> None:
        """Call `write_result`, which tells whether it wrote these files, and record them."""
        name = self._name(paths)
        if self._digests.get(name):
            self._append(name, "")
        if write_result():
            self._append(name, digest)

    def _name(self, paths: Sequence[Path]) -> str:
        return paths[0].relative_to(self._folder).as_posix()

    def _append(self, name: str, digest: str) -> None:
        self._digests[name], self._has_grown = digest, True
        try:
            with self._file.open("a", encoding="ascii") as record:
                # The line break comes first, to end any line that was cut short.
                record.write(f"\n{json.dumps([name, digest])}")
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", file=self._file) from None
