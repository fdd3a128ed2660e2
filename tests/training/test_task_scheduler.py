from collections import Counter

import pytest
from allennlp.common.checks import ConfigurationError

from discourse_plugins.training.task_scheduler import ProbabilityScheduler


def epoch(scheduler, **sizes):
    data = {task: iter([(task, i) for i in range(size)]) for task, size in sizes.items()}
    return list(scheduler.batch_instances(data))


@pytest.mark.parametrize("share", [0.5, 0.72, 0.9, 1.0])
def test_each_task_gets_its_share_of_updates_whatever_its_size(share):
    scheduler = ProbabilityScheduler({"rst": share, "coreference": 1 - share}, batch_size=2)
    batches = epoch(scheduler, rst=8000, coreference=7)
    assert len(batches) == scheduler.count_batches({"rst": 8000, "coreference": 7})
    assert len(batches) == round(4000 / share)
    assert all(first[0] == second[0] for first, second in batches)
    tasks = Counter(batch[0][0] for batch in batches)
    assert tasks["rst"] / len(batches) == pytest.approx(share, abs=0.02)


def test_no_instance_is_repeated_before_all_have_been_seen():
    batches = epoch(ProbabilityScheduler({"a": 0.6, "b": 0.4}), a=60, b=7)
    numbers = [number for ((task, number),) in batches if task == "b"]
    assert len(numbers) > 14
    assert numbers == [place % 7 for place in range(len(numbers))]


def test_workers_draw_the_same_tasks_and_epochs_draw_anew():
    one, other = (ProbabilityScheduler({"a": 0.5, "b": 0.5}) for _ in range(2))
    first = epoch(one, a=20, b=20)
    assert first == epoch(other, a=20, b=20)
    assert first != epoch(one, a=20, b=20)


@pytest.mark.parametrize("probabilities", [{"a": 0.9, "b": 0.9}, {"a": 1.5, "b": -0.5}, {}])
def test_probabilities_must_be_a_distribution(probabilities):
    with pytest.raises(ConfigurationError, match="must sum to 1"):
        ProbabilityScheduler(probabilities)


def test_a_task_without_a_probability_is_named():
    with pytest.raises(ConfigurationError, match=r"\['a', 'b'\].*probabilities for \['a'\]"):
        epoch(ProbabilityScheduler({"a": 1.0}), a=1, b=1)
