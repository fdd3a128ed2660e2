"""The options that choose which labels and which relations are written."""

import json

import pytest

from discourse_plugins.runtime.analyzer import Analyzer
from discourse_plugins.structures.relation import Relation
from tests.cli.commands import lines, objects, run

NODE = {"span": [0, 2], "split": 1, "nuclearity": "NS", "relation": "causal"}
COARSE = {"id": "a", "edus": ["We left", "as it rained."], "rst": [NODE]}
FINE = COARSE | {"rst": [NODE | {"fine_relation": "causal-cause"}]}


@pytest.mark.parametrize("command", ["parse", "convert"])
@pytest.mark.parametrize("format", ["rs3", "rs4", "dis", "rsd"])
def test_tree_formats_write_the_fine_labels_on_request(command, format):
    for options, label in (([], "causal"), (["--fine-labels"], "causal-cause")):
        result = run(command, "-", "--to", format, *options, stdin=lines(FINE))
        (back,) = objects(run("convert", "-", stdin=result.stdout))
        assert back["rst"][0]["relation"] == label
        assert ("--fine-labels" in result.stderr) == (not options)


def test_json_keeps_both_labels():
    assert objects(run("convert", "-", "--fine-labels", stdin=lines(FINE)))[0]["rst"] == FINE["rst"]


def test_a_header_of_classes_becomes_one_of_fine_labels_unless_the_tree_has_none():
    inventory = {"inventory": [{"name": "causal", "multinuclear": False}]}
    fine, coarse = (
        run("convert", "-", "--to", "rs3", "--fine-labels", stdin=lines(obj | inventory))
        for obj in (FINE, COARSE)
    )
    assert (fine.stdout.count("<rel "), '"causal"' in fine.stdout) == (32, False)
    assert '"causal-' not in coarse.stdout and "has no fine labels" in coarse.stderr


def test_resume_keeps_no_result_with_the_other_labels(tmp_path):
    arguments = "parse", "-", "--to", "rsd", "-o", str(tmp_path), "--resume"
    run(*arguments, stdin=lines(FINE))
    run(*arguments, "--fine-labels", stdin=lines(FINE))
    assert "causal-cause" in (tmp_path / "a.rsd").read_text()


def test_the_relations_option_chooses_among_predictions_and_counts_for_resume(
    tmp_path, monkeypatch
):
    found = [
        Relation("Implicit", [(0, 7)], [(8, 19)], "Contingency.Purpose"),
        Relation("Implicit", [(0, 19)], [(21, 30)], "Contingency.Cause"),
    ]
    monkeypatch.setattr(
        Analyzer, "_analysed", lambda _, given, *rest: given.replace(relations=found)
    )
    stdin = lines({"id": "a", "sentences": ["We left to stay dry.", "It rained."]})
    for options, count in (([], 2), (["--relations", "implicit-in-sentence"], 1)):
        run("parse", "-", "-o", str(tmp_path), "--resume", *options, stdin=stdin)
        assert len(json.loads((tmp_path / "a.json").read_text())["relations"]) == count


def test_a_fine_label_that_is_no_string_comes_back_in_meta():
    given = COARSE | {"rst": [NODE | {"fine_relation": 7}]}
    (obj,) = objects(run("convert", "-", stdin=lines(given)))
    assert (obj["rst"], obj["meta"]) == ([NODE], {"rst[0].fine_relation": 7})


def test_relations_that_the_option_cannot_filter_get_a_note():
    option = "--relations", "implicit-in-sentence"
    fresh = run("parse", "-", *option, stdin="We left because it rained.")
    parsed = run("parse", "-", stdin="We left because it rained.").stdout
    again = run("table", "-", "--of", "relations", *option, stdin=parsed)
    assert "Explicit" in again.stdout and "--afresh" in again.stderr
    assert not fresh.stderr
