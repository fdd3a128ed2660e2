"""CPU seconds of `discourse convert` on GUM, and of each tree format as a document grows.

Usage: python benchmarks/convert_speed.py $GUM
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.structures.annotated_tree import SPAN, Branch, Child
from discourse_plugins.structures.document import Document

FORMATS = ("json", "rs3", "dis", "rsd")
SIZES = (1_000, 2_500, 5_000, 10_000)


def chain(size: int) -> list[Branch]:
    """The deepest tree: each EDU is the satellite of the one before."""
    return [
        Branch((Child((edu, edu + 1), True, SPAN), Child((edu + 1, size), False, "cause")))
        for edu in range(size - 1)
    ]


def flat(size: int) -> list[Branch]:
    """The widest tree: one list."""
    return [Branch(tuple(Child((edu, edu + 1), True, "list") for edu in range(size)))]


def command_seconds(source: Path, format: str, folder: Path) -> float:
    """The whole command, its start included."""
    discourse = Path(sys.executable).with_name("discourse")
    before = os.times()
    arguments = ["convert", str(source), "--to", format, "-o", str(folder)]
    subprocess.run([discourse, *arguments], check=True, capture_output=True)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def round_trip_seconds(shape: Callable[[int], list[Branch]], size: int, file: Path) -> float:
    edus = ["a clause of some seven or eight words"] * size
    document = Document.from_edus([edus]).replace(annotated_rst=shape(size))

    def round_trip() -> None:
        file.write_text(write_document(document, file.suffix[1:]), "utf-8")
        list(read_documents(file))

    return min(timeit.repeat(round_trip, "gc.enable()", time.process_time, repeat=3, number=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path, help="GUM's folder")
    source = parser.parse_args().gum / "rst" / "rstweb"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"GUM's {len(list(source.glob('*.rs4')))} rs4 files")
        for format in FORMATS:
            print(f"  to {format:7}{command_seconds(source, format, folder / format):7.2f}")
        print("Written and read back, best of three")
        print("  EDUs      " + "".join(f"{size:7}" for size in SIZES))
        for shape in (chain, flat):
            for format in FORMATS:
                row = (round_trip_seconds(shape, size, folder / f"one.{format}") for size in SIZES)
                print(f"  {format:5}{shape.__name__:5}" + "".join(f"{s:7.2f}" for s in row))


if __name__ == "__main__":
    main()
