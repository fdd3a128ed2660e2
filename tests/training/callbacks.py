"""Trainer callbacks for the tests, in a module that distributed workers can import."""

from allennlp.training import TrainerCallback
from torch import nn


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
