import multiprocessing

import pytest
import torch.distributed as dist

from discourse_plugins.metrics.layers import (
    CoreferenceMetric,
    ParsevalMetric,
    RelationMetric,
    SegmentationMetric,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.tree import RstNode

NAMES = {
    ParsevalMetric: "span nuclearity relation full rst_span rst_nuclearity rst_relation rst_full",
    SegmentationMetric: "edu_f1 sentence_f1",
    RelationMetric: "arg1_f1 arg2_f1 sense_accuracy sense_weighted_f1 relation_f1",
    CoreferenceMetric: "muc b3 ceafe conll",
}


def document(relation="purpose", sense="Contingency.Purpose", mention=(24, 27)):
    return Document(
        "Ana left early to catch her train.",
        sentences=[(0, 34)],
        edus=[(0, 14), (15, 34)],
        rst=[RstNode((0, 2), 1, "NS", relation)],
        relations=[Relation("Implicit", ((0, 14),), ((15, 33),), sense)],
        clusters=[[(0, 3), mention]],
    )


@pytest.mark.parametrize("kind", NAMES)
def test_a_metric_sums_until_it_is_reset(kind):
    metric, names = kind(), NAMES[kind].split()
    metric([document()], [document()])
    assert metric.get_metric(False) == dict.fromkeys(names, 100)
    metric([], [])
    metric([document()], [document().only()])
    figures = metric.get_metric(True)
    assert figures[names[0]] == pytest.approx(200 / 3)
    assert metric.get_metric(False) == dict.fromkeys(names, 0)


PAIRS = [
    (document(), document()),
    (document("cause", "Contingency.Cause"), document("joint", "Expansion.Manner", (28, 33))),
]


def figures_of(pairs):
    figures = {}
    for kind in NAMES:
        metric = kind()
        for gold, predicted in pairs:
            metric([gold], [predicted])
            metric.get_metric(False)
        figures |= metric.get_metric(True)
    return figures


def work(rank, store, results):
    dist.init_process_group("gloo", init_method=f"file://{store}", rank=rank, world_size=3)
    results.put(figures_of(PAIRS[rank : rank + 1]))
    dist.barrier()


def test_workers_with_different_labels_or_no_documents_agree(tmp_path):
    expected = figures_of(PAIRS)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    workers = [
        context.Process(target=work, args=(rank, tmp_path / "store", results), daemon=True)
        for rank in range(3)
    ]
    for worker in workers:
        worker.start()
    for _ in workers:
        assert results.get(timeout=120) == pytest.approx(expected)
    for worker in workers:
        worker.join()
    assert expected["full"] == expected["sense_accuracy"] == 50
