"""The data loader that trains one model on several corpora."""

import math
import random
import re
from collections.abc import Iterator
from itertools import islice
from typing import Optional

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance, TensorDict, Vocabulary
from allennlp.data.data_loaders.data_collator import allennlp_collate
from allennlp.nn.util import move_to_device

from discourse_plugins.dataset_readers.augmentation import Augmentation, Form
from discourse_plugins.dataset_readers.corpus import CorpusReader

MAIN = "main"


class Corpus(FromParams):
    """
    # Parameters

    path : `str`, optional
        Where its training documents are. The corpus `main` is at the `train_data_path`.
    reader : `DatasetReader`, optional
        By default, the run's own. It needs no token indexers.
    share : `float`, optional
        The part of an epoch's documents that come from this corpus. With none, an epoch has each
        of its documents once.
    weight : `float`, optional (default = `1.0`)
        Its documents' losses are multiplied by this.
    batch_size : `int`, optional (default = `1`)
        This many of its documents are taken together, and count as one towards its share. That
        suits texts that are too short to be worth an update each.
    """

    def __init__(
        self,
        path: str | None = None,
        reader: Optional[DatasetReader] = None,
        share: float | None = None,
        weight: float = 1.0,
        batch_size: int = 1,
    ) -> None:
        if share is not None and not 0 < share <= 1:
            raise ConfigurationError(f"a corpus's share must be above 0 and up to 1, not {share}")
        if weight < 0:
            raise ConfigurationError(f"a corpus's weight cannot be negative, and one is {weight}")
        if batch_size < 1:
            raise ConfigurationError(f"a corpus's batch_size must be 1 or more, not {batch_size}")
        self.batch_size = batch_size
        self.path = path
        self.reader = reader
        self.share = share
        self.weight = weight


@DataLoader.register("corpus_mixture")
class MixtureLoader(DataLoader):
    """Shuffles the documents of several corpora together, each in its share.

    A corpus that an epoch takes only part of goes on in the next where it left off. JSON Lines
    are read from disk as they are needed, so memory does not grow with them. The order depends on
    the run's `random_seed` alone, so a run that is recovered inside an epoch repeats no document.

    # Parameters

    corpora : `dict[str, Corpus]`, optional
        By name. `main` is always among them, and may be listed to give it a share or weight.
    batch_size : `int`, optional (default = `1`)
    augmentation : `Augmentation`, optional
        How often documents are shown with their blocks, with their speakers' names, or tokenised.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        corpora: Optional[dict[str, Corpus]] = None,
        batch_size: int = 1,
        augmentation: Optional[Augmentation] = None,
    ) -> None:
        corpora = {MAIN: Corpus(), **(corpora or {})}
        seed = random.getrandbits(32)
        self._reader = reader
        self._sources = {
            name: _Source(name, corpus, reader, data_path, seed) for name, corpus in corpora.items()
        }
        self._counts = documents_an_epoch(
            {name: source.batch_count for name, source in self._sources.items()},
            {name: corpus.share for name, corpus in corpora.items() if corpus.share is not None},
        )
        self._batch_size = batch_size
        self._augmentation = augmentation
        self._generator = random.Random(seed)
        self._rank, self._workers = 0, 1
        if is_distributed():
            self._rank = torch.distributed.get_rank()
            self._workers = torch.distributed.get_world_size()
        self._vocab: Vocabulary | None = None
        self._device: torch.device | None = None

    def __len__(self) -> int:
        return math.ceil(sum(self._counts.values()) / (self._batch_size * self._workers))

    def __iter__(self) -> Iterator[TensorDict]:
        augmentation = self._augmentation
        order = [
            [
                (source, number, augmentation.draw(self._generator) if augmentation else None)
                for number in islice(source.shuffled, source.batch_size)
            ]
            for name, source in self._sources.items()
            for _ in range(self._counts[name])
        ]
        self._generator.shuffle(order)
        # Every worker must make the same number of updates, so the first documents may repeat.
        order += [order[place % len(order)] for place in range(-len(order) % self._workers)]
        own = order[self._rank :: self._workers]
        for start in range(0, len(own), self._batch_size):
            groups = own[start : start + self._batch_size]
            batch = [self._instance(*each) for group in groups for each in group]
            for instance in batch:
                instance.index_fields(self._vocab)
            tensors = allennlp_collate(batch)
            yield tensors if self._device is None else move_to_device(tensors, self._device)

    def iter_instances(self) -> Iterator[Instance]:
        for source in self._sources.values():
            yield from (self._instance(source, number) for number in range(len(source)))

    def index_with(self, vocab: Vocabulary) -> None:
        self._vocab = vocab

    def set_target_device(self, device: torch.device) -> None:
        self._device = device

    def _instance(self, source: "_Source", number: int, form: Form | None = None) -> Instance:
        instance = source.instance(number, form)
        self._reader.apply_token_indexers(instance)
        return instance


class _Source:
    """One corpus's documents, and an endless order in which to take them."""

    def __init__(
        self, name: str, corpus: Corpus, main_reader: DatasetReader, main_path: str, seed: int
    ) -> None:
        if not re.fullmatch(r"[\w-]+", name):  # the vocabulary names files after it
            raise ConfigurationError(f"a corpus's name has only letters and digits, not {name!r}")
        if corpus.path is None and name != MAIN:
            raise ConfigurationError(f"the corpus {name!r} has no path")
        reader = corpus.reader or main_reader
        if not isinstance(reader, CorpusReader):
            raise ConfigurationError(f"the corpus {name!r} needs a reader of whole documents")
        self._reader = reader
        self._details = {"corpus": name, "weight": corpus.weight}
        self._documents = reader.lazy_documents(corpus.path or main_path)
        # An Instance keeps the targets that heads work out, which is worth its memory only if
        # the document is in memory anyway.
        self._keeps_instances = isinstance(self._documents, list)
        self._instances: dict[tuple[int, Form | None], Instance] = {}
        self.batch_size = corpus.batch_size
        self.batch_count = math.ceil(len(self) / corpus.batch_size)
        self.shuffled = _endless_shuffles(len(self), random.Random(f"{seed} {name}"))

    def __len__(self) -> int:
        return min(len(self._documents), self._reader.max_instances or len(self._documents))

    def instance(self, number: int, form: Form | None) -> Instance:
        if (number, form) in self._instances:
            return self._instances[number, form]
        instance = self._reader.gold_instance(self._documents[number], form, **self._details)
        if self._keeps_instances:
            self._instances[number, form] = instance
        return instance


def documents_an_epoch(sizes: dict[str, int], shares: dict[str, float]) -> dict[str, int]:
    """The corpora with no share are read once, and set the epoch's length. If all have a share,
    an epoch is as long as all the corpora together."""
    shared = sum(shares.values())
    if whole := {name: size for name, size in sizes.items() if name not in shares}:
        if shared > 1 - 1e-6:
            raise ConfigurationError(
                f"the shares sum to {shared:g}, which leaves nothing for {', '.join(whole)}"
            )
        total = sum(whole.values()) / (1 - shared)
    elif abs(shared - 1) > 1e-6:
        raise ConfigurationError(f"every corpus has a share, so they must sum to 1, not {shared:g}")
    else:
        total = sum(sizes.values())
    return whole | {name: max(1, round(share * total)) for name, share in shares.items()}


def _endless_shuffles(count: int, generator: random.Random) -> Iterator[int]:
    while True:
        yield from generator.sample(range(count), count)
