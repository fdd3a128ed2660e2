import json

import pytest

from discourse_plugins.formats.files import read_documents
from discourse_plugins.scoring.report import score_documents
from tests.training_tools import ROOT, allennlp_here, configured, train

CORPUS = "fixtures/disrpt/eng.rst.sample"


def test_the_classifier_learns_a_rels_file_and_writes_its_rows_back(tiny_encoder, tmp_path):
    gold = ROOT / f"{CORPUS}_train.rels"
    by_heart = {
        "trainer.num_epochs": 6,
        "trainer.no_grad": [],
        "trainer.optimizer": {"type": "adam", "lr": 0.02},
        "validation_data_path": str(gold),
    }
    config = configured("disrpt/senses", tiny_encoder, by_heart, {"DISRPT": CORPUS})
    archive = train(config, tmp_path / "run")

    header, *rows = gold.read_text("utf-8").splitlines()
    cells = [row.rpartition("\t")[0] for row in rows]
    unlabelled, predicted = tmp_path / "unlabelled.rels", tmp_path / "predicted.rels"
    unlabelled.write_text("\n".join([header, *(f"{row}\t_" for row in cells)]), "utf-8")
    options = "--use-dataset-reader", "--silent", "--predictor", "rels", "--output-file", predicted
    results = []
    for given in (gold, unlabelled):
        allennlp_here("predict", archive, given, *options)
        results.append(predicted.read_text("utf-8").splitlines())
    assert results[0] == results[1]
    assert results[0][0] == header
    assert [row.rpartition("\t")[0] for row in results[0][1:]] == cells

    right = 100 * sum(a == b for a, b in zip(rows, results[0][1:], strict=True)) / len(rows)
    report = score_documents(read_documents(gold), read_documents(predicted))
    metrics = json.loads(archive.with_name("metrics.json").read_text())
    assert right > 0
    assert report["unit_pairs"]["accuracy"] == pytest.approx(right)
    assert metrics["best_validation_sense_accuracy"] == pytest.approx(right)
