"""Install the package as a user would, in a new environment outside the checkout, and use it.

Usage: python .ci/check_install.py                   # builds a wheel, by way of an sdist
       python .ci/check_install.py git+file://$PWD   # or installs what is named
       python .ci/check_install.py --lowest          # on the lowest versions in setup.cfg
       python .ci/check_install.py --python PYTHON   # on another Python
"""

import argparse
import configparser
import json
import os
import re
import shutil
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
ENVIRONMENT["HF_HUB_OFFLINE"] = "1"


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


def lowest_versions() -> list[str]:
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    bounds = re.findall(r"^([\w-]+)>=([\d.]+)", config["options"]["install_requires"], re.MULTILINE)
    return [f"{name}=={version}" for name, version in bounds]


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
    Path("trip.md").write_text(f"# Trip\n\n{TEXT}")
    Path("rows.csv").write_text(f'text\n"{TEXT}"\n')
    results = run(discourse, "parse", "trip.md", "rows.csv", "--jobs", 2).stdout.splitlines()
    markdown, row = map(json.loads, results)
    check(markdown["blocks"][0]["kind"] == "heading", "workers read Markdown")
    check(row["edus"] == document["edus"], "a table's row is analysed as its text is")
    advice = run(discourse, "parse", "trip.md", "--model", "no/model", status=1).stderr
    check("cannot be reached" in advice, "the hub's library loads, and says that it is offline")
    run(discourse, "view", "-", "-o", "page.html", stdin=analysis)
    check("coffee" in Path("page.html").read_text("utf-8"), "view writes a page")
    Path("gold.json").write_text(json.dumps(document | {"clusters": [[[0, 3], [24, 27]]]}))
    scores = json.loads(run(discourse, "score", "gold.json", "gold.json", "--json").stdout)
    check(scores["coreference"]["conll"] == 100, "score finds a document equal to itself")
    check("<rst>" in run(discourse, "convert", "gold.json", "--to", "rs3").stdout, "convert runs")
    check("coffee" in run(discourse, "table", "gold.json", "--of", "edus").stdout, "table runs")
    check("coffee" in run(discourse, "chunk", "gold.json").stdout, "chunk runs")
    check("Missing" in run(discourse, "convert", status=2).stderr, "a wrong call is refused")
    for command in ("export", "experiment"):
        advice = run(discourse, command, "gold.json", "-o", "out", status=1).stderr
        check(".[train]" in advice and "--no-deps" in advice, f"{command} says what to install")


def check_large_model(environment: Path) -> None:
    parse = [environment / "bin/discourse", "parse", "-", "--model", "large"]
    advice = run(*parse, stdin=TEXT, status=1).stderr
    check("pip install ./models/large" in advice, "the large model says how to get it")
    # pip builds in the folder that it is given, so it gets a copy.
    source = shutil.copytree(ROOT / "models/large", "large-source")
    sizes = [file.stat().st_size / 1e6 for file in Path(source).glob("*/model/*")]
    check(sum(sizes) <= 160 and max(sizes) < 95, "it has at most 160 MB, and no file of 95 MB")
    run(environment / "bin/pip", "install", f"./{source}")
    check(json.loads(run(*parse, stdin=TEXT).stdout).keys() >= LAYERS, "it installs and runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("requirements", nargs="*")
    parser.add_argument("--lowest", action="store_true")
    parser.add_argument("--python", type=os.path.abspath)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not (requirements := options.requirements):
            run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
            requirements = list(Path("dist").glob("*.whl"))
            megabytes = max(file.stat().st_size for file in Path("dist").iterdir()) / 1e6
            check(megabytes < 60, "neither the wheel nor the sdist has the large model")
        environment = Path(folder, "environment")
        run(options.python or sys.executable, "-m", "venv", environment)
        pins = lowest_versions() if options.lowest else []
        run(environment / "bin/pip", "install", *requirements, *pins)
        size = int(run("du", "-sm", environment).stdout.split()[0])
        print(run(environment / "bin/python", "--version").stdout.strip(), *pins, f"{size} MB")
        # The limit is on what `pip install .` gives on the Python that the project is made with.
        if not (options.lowest or options.python):
            check(size < MAX_MEGABYTES, f"the whole environment is under {MAX_MEGABYTES} MB")
        check_contents(environment)
        check_commands(environment / "bin/discourse")
        check_large_model(environment)


if __name__ == "__main__":
    main()
