"""The loss of the CRF in `decoding.argument_roles`."""

import numpy as np
import torch
from torch import Tensor

from discourse_plugins.decoding.argument_roles import IS_FINAL, STATE_ROLES, legal_steps

# With a true infinity, a state that no path reaches would have a gradient that is not a number.
_IMPOSSIBLE = -1e4


def role_losses(logits: Tensor, legal_roles: np.ndarray, right_roles: np.ndarray) -> Tensor:
    """For each candidate, the negative log probability of the paths that have only right roles.

    `logits` has the shape (candidates, clauses, states, roles), and the masks have the shape
    (candidates, clauses, roles). A candidate that has no such path has the loss 0.
    """
    masks = torch.from_numpy(np.stack([legal_steps(legal_roles), legal_steps(right_roles)]))
    # shape: (2, candidates, clauses, states, next states)
    steps = torch.where(masks.to(logits.device), logits[..., STATE_ROLES.tolist()], _IMPOSSIBLE)
    totals = steps[:, :, 0, 0]
    for step in steps[:, :, 1:].unbind(2):
        totals = (totals.unsqueeze(-1) + step).logsumexp(-2)
    legal, right = totals[..., IS_FINAL.tolist()].logsumexp(-1)
    return torch.where(right > _IMPOSSIBLE / 2, legal - right, 0)
