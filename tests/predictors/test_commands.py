"""`allennlp evaluate` and `allennlp predict`."""

import json

import pytest

from discourse_plugins.formats.files import read_documents
from discourse_plugins.scoring.report import score_documents
from tests.training_tools import SAMPLE, allennlp_here, sample, trained

TRAIN = SAMPLE / "train.jsonl"
# A metric's name, with the place of the same figure in `discourse score --json`.
FIGURES = {
    "span": ("parseval", "span"),
    "full": ("parseval", "full"),
    "rst_relation": ("rst_parseval", "relation"),
    "edu_f1": ("segmentation", "f1"),
    "conll": ("coreference", "conll"),
}


@pytest.mark.parametrize("name", ["rst_coreffeats", "rst_multitask", "coref", "joint"])
def test_evaluate_predict_and_score_agree(name, tiny_encoder, tmp_path):
    archive = trained(name, tiny_encoder)
    metrics, evaluated, predicted = (tmp_path / f"{n}.jsonl" for n in ("metrics", "one", "other"))
    allennlp_here(
        *("evaluate", archive, TRAIN, "--batch-size", 1),
        *("--output-file", metrics, "--predictions-output-file", evaluated),
    )
    allennlp_here(
        *("predict", archive, TRAIN, "--use-dataset-reader", "--batch-size", 5),
        *("--output-file", predicted),
    )
    assert evaluated.read_text() == predicted.read_text()
    scores = score_documents(sample("train"), list(read_documents(predicted)))
    figures = {k: value for k, value in json.loads(metrics.read_text()).items() if k in FIGURES}
    assert any(figures.values())
    assert figures == pytest.approx(
        {key: scores[layer][figure] for key, (layer, figure) in FIGURES.items() if key in figures},
        abs=0.01,
    )


def test_evaluate_writes_a_line_a_document_in_any_batch_size(tiny_encoder, tmp_path):
    output = tmp_path / "output.jsonl"
    options = "--batch-size", 5, "--predictions-output-file", output
    allennlp_here("evaluate", trained("rst_nocoref", tiny_encoder), TRAIN, *options)
    assert [json.loads(line)["id"] for line in output.read_text().splitlines()] == [
        document.id for document in sample("train")
    ]


@pytest.mark.parametrize("options", [[], ["--batch-size", 2], ["--use-dataset-reader"]])
def test_predict_reads_a_file_as_windows_saves_it(options, tiny_encoder, tmp_path):
    archive, clean = trained("rst_nocoref", tiny_encoder), SAMPLE / "edus.jsonl"
    saved = tmp_path / "saved.jsonl"
    saved.write_bytes(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n\r\n"))
    allennlp_here("predict", archive, clean, "--silent", "--output-file", tmp_path / "expected")
    allennlp_here("predict", archive, saved, "--output-file", tmp_path / "found", *options)
    # The dataset reader hides a corpus's blocks from the model, so its output has none.
    found, expected = (
        [json.loads(line) | {"blocks": None} for line in (tmp_path / name).read_text().splitlines()]
        for name in ("found", "expected")
    )
    assert found == expected
    assert [len(document["rst"]) for document in found] == [4, 4, 0]
