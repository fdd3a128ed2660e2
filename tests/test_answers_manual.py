"""docs/cookbook.md, docs/answers.md and the Python part of docs/reference.md are true."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pandas

import discourse_plugins
from discourse_plugins.answers.rows import TABLES
from tests.manual import code_blocks

DOCS = Path(__file__).parent.parent / "docs"
COOKBOOK, ANSWERS, REFERENCE = (
    (DOCS / f"{name}.md").read_text("utf-8") for name in ("cookbook", "answers", "reference")
)


def test_the_recipes_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    subprocess.run(["bash", "-e", "-c", code_blocks(COOKBOOK, "sh")], check=True)
    import_module("discourse_plugins.spacy_component")  # as the entry point of an installation does
    made = {}
    exec(code_blocks(COOKBOOK, "python"), made)

    printed = capsys.readouterr().out.splitlines()
    for promised in re.findall(r"^print\(.*\)  # (.*)", COOKBOOK, re.MULTILINE):
        assert promised in printed
    table = pandas.read_csv("relations.csv")
    assert list(table[table.relation == "causal"].stars) == list(made["causes"].stars) == [1, 2]
    second = json.loads(Path("chunks.jsonl").read_text("utf-8").splitlines()[1])
    assert second["text"].startswith("Greta Lund bought")
    assert "The bakery > History" in printed
    assert made["means"].difference["rst_rate_adversative"] > 0

    rows = made["Dataset"].from_dict({"id": [7, 8, 9], "text": ["", "Hi.", "We ran to get home."]})
    mapped = rows.map(made["analyse"], writer_batch_size=1)
    assert list(mapped["id"]) == [7, 8, 9]
    assert [len(json.loads(each)["rst"]) for each in mapped["analysis"]] == [0, 0, 1]


def test_each_table_has_the_columns_that_the_manual_lists():
    for name, table in TABLES.items():
        cell = re.search(rf"^\| `{name}` \|.*\|(.*)\|$", ANSWERS, re.MULTILINE)[1]
        listed = set(re.findall(r"`(.*?)`", cell))
        assert {each for each in table.columns if "_rate_" not in each} <= listed
        assert listed <= set(table.columns)


def test_the_reference_has_every_name_at_the_top():
    listed = set(re.findall(r"`(\w+)[`(]", REFERENCE.partition("## Registered names")[0]))
    assert listed >= set(discourse_plugins.__all__)
