"""Install the package as a user would, in a new environment outside the checkout, and use it.

Usage: python .ci/check_install.py                   # builds a wheel, by way of an sdist
       python .ci/check_install.py git+file://$PWD   # or installs what is named
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAX_MEGABYTES = 300
TEXT = "Ana left early to catch her train. It was late, so she bought a coffee.\n"
LAYERS = {"sentences", "edus", "rst", "relations", "clusters"}
# These could find the checkout, or keep the bytecode out of the size.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def run(*command: object, stdin: str = "", status: int = 0) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    done = subprocess.run(words, input=stdin, capture_output=True, text=True, env=ENVIRONMENT)
    if done.returncode != status:
        sys.exit(f"{' '.join(words)} gave status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def check(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}")


def files_in(package: Path) -> set[Path]:
    files = (file for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(package) for file in files}


def megabytes(folder: Path) -> float:
    return sum(file.lstat().st_blocks for file in folder.rglob("*")) * 512 / 1e6


def check_contents(environment: Path) -> None:
    (packages,) = environment.glob("lib/*/site-packages")
    heavy = [name for name in ("torch", "transformers", "allennlp") if (packages / name).exists()]
    check(not heavy, f"no training library is installed {heavy or ''}")
    (entry_points,) = packages.glob("discourse_plugins-*.dist-info/entry_points.txt")
    check("[spacy_factories]" in entry_points.read_text(), "spaCy can find the component")
    wanted = files_in(ROOT / "discourse_plugins") | {Path("py.typed")}
    missing = sorted(map(str, wanted - files_in(packages / "discourse_plugins")))
    check(not missing, f"all modules, templates, model files and py.typed are in {missing or ''}")


def check_commands(discourse: Path) -> None:
    analysis = run(discourse, "parse", "-", stdin=TEXT).stdout
    document = json.loads(analysis)
    check(document["text"] == TEXT and document.keys() >= LAYERS, "parse gives every layer")
    run(discourse, "view", "-", "-o", "page.html", stdin=analysis)
    check("coffee" in Path("page.html").read_text("utf-8"), "view writes a page")
    Path("gold.json").write_text(json.dumps(document | {"clusters": [[[0, 3], [24, 27]]]}))
    scores = json.loads(run(discourse, "score", "gold.json", "gold.json", "--json").stdout)
    check(scores["coreference"]["conll"] == 100, "score finds a document equal to itself")
    check("<rst>" in run(discourse, "convert", "gold.json", "--to", "rs3").stdout, "convert runs")
    check("coffee" in run(discourse, "table", "gold.json", "--of", "edus").stdout, "table runs")
    check("coffee" in run(discourse, "chunk", "gold.json").stdout, "chunk runs")
    for command in ("export", "experiment"):
        advice = run(discourse, command, "gold.json", "-o", "out", status=1).stderr
        check(".[train]" in advice and "--no-deps" in advice, f"{command} says what to install")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not (requirements := sys.argv[1:]):
            run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
            requirements = [str(wheel) for wheel in Path("dist").glob("*.whl")]
        environment = Path(folder, "environment")
        run(sys.executable, "-m", "venv", environment)
        empty = megabytes(environment)
        run(environment / "bin/pip", "install", *requirements)
        added = megabytes(environment) - empty
        sizes = f"{added:.0f} MB, to an empty environment's {empty:.0f}"
        check(added < MAX_MEGABYTES, f"it adds under {MAX_MEGABYTES} MB ({sizes})")
        check_contents(environment)
        check_commands(environment / "bin/discourse")


if __name__ == "__main__":
    main()
