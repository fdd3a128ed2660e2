"""Checkpoints that are never left half written, even if the process is killed."""

from pathlib import Path

import torch
from allennlp.training import Checkpointer, Trainer


@Checkpointer.register("atomic")
class AtomicCheckpointer(Checkpointer):
    """Takes the default checkpointer's settings."""

    def save_checkpoint(self, trainer: Trainer) -> None:
        if state := trainer.get_checkpoint_state():
            point = [
                state.trainer_state[f"{unit}_completed"] for unit in ("epochs", "batches_in_epoch")
            ]
            staging = Path(self._serialization_dir, f"checkpoint_{self._rank}.partial")
            # AllenNLP finds a checkpoint by its model file, so that file is written last.
            for contents, path in (
                (state.trainer_state, self._training_state_path(*point)),
                (state.model_state, self._model_state_path(*point)),
            ):
                torch.save(contents, staging)
                staging.replace(path)
        # The base class skips files that exist, so this call only removes old checkpoints.
        super().save_checkpoint(trainer)
