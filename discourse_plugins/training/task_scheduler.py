"""Which task each update trains."""

import random
from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from allennlp.common.checks import ConfigurationError
from allennlp.data import Instance
from allennlp.data.data_loaders.multitask_scheduler import MultiTaskScheduler


@MultiTaskScheduler.register("task_probabilities")
class ProbabilityScheduler(MultiTaskScheduler):
    """Gives each update to one task, drawn at random.

    An epoch is long enough for the most probable task to see its data once, on average.

    # Parameters

    probabilities : `dict[str, float]`
        By task. They sum to 1.
    batch_size : `int`, optional (default = `1`)
    seed : `int`, optional (default = `0`)
        The draws have a generator of their own, so that distributed workers agree on them.
    """

    def __init__(self, probabilities: dict[str, float], batch_size: int = 1, seed: int = 0) -> None:
        if abs(sum(probabilities.values()) - 1) > 1e-6 or min(probabilities.values()) < 0:
            raise ConfigurationError(f"the tasks' probabilities must sum to 1: {probabilities}")
        self._probabilities = probabilities
        self._batch_size = batch_size
        self._generator = random.Random(seed)

    def count_batches(self, dataset_counts: dict[str, int]) -> int:
        if dataset_counts.keys() != self._probabilities.keys():
            raise ConfigurationError(
                f"the tasks are {sorted(dataset_counts)}, "
                f"but there are probabilities for {sorted(self._probabilities)}"
            )
        task, probability = max(self._probabilities.items(), key=lambda item: item[1])
        return max(1, round(dataset_counts[task] / self._batch_size / probability))

    def batch_instances(
        self, epoch_instances: dict[str, Iterable[Instance]]
    ) -> Iterator[list[Instance]]:
        data = {task: list(instances) for task, instances in epoch_instances.items()}
        count = self.count_batches({task: len(instances) for task, instances in data.items()})
        streams = {task: cycle(instances) for task, instances in data.items()}
        tasks, weights = zip(*self._probabilities.items(), strict=True)
        for task in self._generator.choices(tasks, weights, k=count):
            yield list(islice(streams[task], self._batch_size))
