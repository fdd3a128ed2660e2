"""docs/analysing.md is true: its examples run, in order, in one new folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

from typer.main import get_command

from discourse_plugins.cli.main import build_app
from tests.manual import code_blocks

MANUAL = (Path(__file__).parent.parent / "docs" / "analysing.md").read_text("utf-8")


def test_the_examples_run(tmp_path):
    def run(*command):
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        result = subprocess.run(
            command, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert "( Root" in run("bash", "-e", "-o", "pipefail", "-c", code_blocks(MANUAL, "sh"))
    made = {"page.html", "trees/ana.rs3", "trees/tea.rs3", "results/ana.json", "corpus.jsonl"}
    assert made <= {str(file.relative_to(tmp_path)) for file in tmp_path.rglob("*")}
    (tmp_path / "examples.py").write_text(code_blocks(MANUAL, "python"))
    printed = run(sys.executable, "examples.py")
    assert re.search(r"print\(error\)  # (.*) \.\.\.", MANUAL)[1] in printed


def test_the_table_has_every_option_and_no_other():
    listed = set(re.findall(r"^\| `(--?[\w-]+)", MANUAL, re.MULTILINE))
    options = get_command(build_app(("parse",))).commands["parse"].params
    spellings = [set(option.opts) for option in options if option.name != "paths"]
    assert [len(names & listed) for names in spellings] == [1] * len(listed)
