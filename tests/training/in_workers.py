"""What the tests run inside training, in a module that distributed workers can import."""

from unittest.mock import patch

from allennlp.training import TrainerCallback
from torch import nn


def work(rank, worker, arguments):
    with patch("allennlp.commands.train.import_plugins"):  # it takes a second to find no more
        worker(rank, *arguments)


@TrainerCallback.register("without_dropout")
class WithoutDropout(TrainerCallback):
    def on_start(self, trainer, **kwargs):
        for module in trainer.model.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0


@TrainerCallback.register("power_cut")
class PowerCut(TrainerCallback):
    """Stops a run inside its second epoch, unless the run was recovered."""

    def on_batch(self, trainer, inputs, outputs, metrics, epoch, *args, **kwargs):
        if epoch == 1 and not trainer._start_after_epochs_completed:
            raise RuntimeError("power cut")
