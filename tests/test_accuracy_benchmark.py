import subprocess
import sys
from pathlib import Path

import discourse_plugins
from discourse_plugins.formats.files import read_documents, write_document
from discourse_plugins.scoring.report import score_documents

ROOT = Path(__file__).parent.parent


def test_it_scores_what_the_model_makes_of_the_bare_texts(tmp_path):
    sample = read_documents(ROOT / "fixtures" / "sample" / "test.jsonl")
    gold = [document.replace(id=f"GUM_{'aab'[n]}_{n}") for n, document in enumerate(sample)]
    gold[2] = gold[2].replace(clusters=None)  # a genre may lack a layer
    (tmp_path / "gold.jsonl").write_text("".join(map(write_document, gold)), "utf-8")
    command = [sys.executable, ROOT / "benchmarks" / "accuracy.py", tmp_path / "gold.jsonl"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    predicted = list(discourse_plugins.load().pipe({"id": d.id, "text": d.text} for d in gold))
    whole, genre = score_documents(gold, predicted), score_documents(gold[:2], predicted[:2])
    assert whole["parseval"]["full"] < 100
    assert f"| Full | {whole['parseval']['full']:.1f} |" in printed
    assert f"| a | {genre['segmentation']['f1']:.1f} | {genre['parseval']['span']:.1f} |" in printed
