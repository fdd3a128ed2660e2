"""Our speed and memory, as ratios to dipo, to the bare encoder and to ourselves.

  dipo     raw text to every layer, against dipo's RST parser from gold EDUs, on GUM test
  encoder  the same, against one fp32 torch pass of the encoder
  release  the same, against the code and the bundled model of an earlier commit
  start    `discourse parse` on one sentence, against importing torch and transformers' BERT
  long     `discourse parse` on one document of 500,000 words, against one of 50,000
  cores    `discourse parse --jobs 2` on two cores, against one job on one, on GUM test four times
  shared   the same, on one document of 50,000 words

The first three leave out loading the model, on all sides. The others time whole commands.
dipo is installed on first use, in an environment of its own under runs/.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from commands import CORES, Command, run_in_turn
from report import report_lines
from texts import write_inputs

from discourse_plugins.errors import DiscourseError

HERE = Path(__file__).resolve().parent
DIPO = HERE.parent.parent / "runs" / "dipo"
BUNDLED_ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
FIRST_RELEASE = "88d060a"
MEASURES = {
    "dipo": ["ours", "dipo"],
    "encoder": ["ours", "bare encoder"],
    "release": ["ours", "release"],
    "start": ["cold start", "import torch"],
    "long": ["short document", "long document"],
    "cores": ["one core", "two cores"],
    "shared": ["short document", "shared document"],
}
INPUTS = {
    **dict.fromkeys(["ours", "dipo", "bare encoder", "release"], "test"),
    **dict.fromkeys(["one core", "two cores"], "many"),
    **dict.fromkeys(["short document", "shared document"], "short"),
    "long document": "long",
}


def all_sides(folder: Path, model: str | None, encoder: str) -> dict[str, Command]:
    def script(python: object, name: str, *more: str) -> Command:
        return Command([python, HERE / name, folder / "test.jsonl", *more], times_itself=True)

    def parse(name: str, cores: int = 1, needs_warming: bool = False) -> Command:
        words = [Path(sys.executable).with_name("discourse"), "parse", folder / f"{name}.jsonl"]
        options = ["--jobs", cores, *(["--model", model] if model else [])]
        return Command([*words, *options], cores, needs_warming=needs_warming)

    heavy_import = "import torch, transformers.models.bert.modeling_bert"
    return {
        "ours": script(sys.executable, "side_ours.py", *([model] if model else [])),
        "dipo": script(DIPO / "bin" / "python", "side_dipo.py", encoder),
        "bare encoder": script(sys.executable, "side_encoder.py", encoder),
        "release": replace(script(sys.executable, "side_ours.py"), package=folder / "release"),
        "cold start": parse("sentence", needs_warming=True),
        "import torch": Command([sys.executable, "-c", heavy_import], needs_warming=True),
        "short document": parse("short"),
        "shared document": parse("short", cores=2),
        "long document": parse("long"),
        "one core": parse("many"),
        "two cores": parse("many", cores=2),
    }


def install_dipo() -> None:
    wanted, installed = HERE / "dipo-requirements.txt", DIPO / "requirements.txt"
    if not installed.exists() or installed.read_text() != wanted.read_text():
        print(f"Installing dipo in {DIPO}", file=sys.stderr)
        venv.create(DIPO, symlinks=True, with_pip=True)
        pip = [DIPO / "bin" / "pip", "install", "--quiet", "--requirement", wanted]
        subprocess.run(pip, stdout=sys.stderr, check=True)
        shutil.copyfile(wanted, installed)


def unpack_release(commit: str, folder: Path) -> None:
    archive = folder.with_suffix(".zip")
    command = ["git", "archive", "--output", str(archive), commit, "discourse_plugins"]
    if subprocess.run(command, cwd=HERE.parent.parent).returncode:
        sys.exit(f"error: git could not unpack {commit}")
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python benchmarks/speed",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("gum", type=Path, help="GUM's folder")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--repeats", type=int, default=3, help="rounds of every side (3)")
    parser.add_argument("--fraction", type=float, default=1, help="shrink the inputs, for a trial")
    parser.add_argument("--model", help="an exported model, in place of the bundled one")
    parser.add_argument("--encoder", help=f"the encoder of that model ({BUNDLED_ENCODER})")
    parser.add_argument("--release", default=FIRST_RELEASE, help="the earlier commit (%(default)s)")
    arguments = parser.parse_args()
    if arguments.repeats < 1 or not 0 < arguments.fraction <= 1:
        parser.error("--repeats must be 1 or more, and --fraction above 0 and at most 1")
    if {"cores", "shared"} & set(arguments.only) and len(CORES) < 2:
        parser.error("there is only one core: leave out `cores` and `shared` with --only")
    if arguments.model and not arguments.encoder and {"dipo", "encoder"} & set(arguments.only):
        parser.error("--model needs --encoder, so that all sides have the same one")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    encoder = arguments.encoder or BUNDLED_ENCODER
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The inputs are made in another process. Making them here would raise this one's memory,
        # which counts towards the peak of each command that it starts.
        with ProcessPoolExecutor(1) as apart:
            sizes = apart.submit(write_inputs, arguments.gum, folder, arguments.fraction).result()
        if "dipo" in arguments.only:
            install_dipo()
        if "release" in arguments.only:
            unpack_release(arguments.release, folder / "release")
        sides = all_sides(folder, arguments.model, encoder)
        chosen = {side: sides[side] for measure in arguments.only for side in MEASURES[measure]}
        runs = run_in_turn(chosen, arguments.repeats)
    print(f"Model: {arguments.model or 'bundled'}. Encoder of the other sides: {encoder}.")
    print(f"Rounds: {arguments.repeats}. Share of the full inputs: {arguments.fraction:.0%}.")
    print(*report_lines(runs, {side: sizes[file] for side, file in INPUTS.items()}), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except DiscourseError as error:
        sys.exit(f"error: {error}")
