"""Giving a head its trained weights when it has gained labels since."""

from collections.abc import Mapping, Sequence

import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from discourse_plugins.modules.heads.head import DocumentHead, LabelRows
from discourse_plugins.training.fine_tuning.description import HEADS_PREFIX


def weights_under(prefix: str, state: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {key.removeprefix(prefix): state[key] for key in state if key.startswith(prefix)}


def load_head(
    name: str, head: DocumentHead, weights: Mapping[str, Tensor], trained_rows: LabelRows
) -> None:
    """Load weights into a head, each label's row into the place that the label has now.

    # Parameters

    name : `str`
        The head's name in the trained model.
    head : `DocumentHead`
    weights : `Mapping[str, Tensor]`
        The trained model's parameters by name.
    trained_rows : `LabelRows`
        The trained head's `label_rows()`.
    """
    trained = weights_under(f"{HEADS_PREFIX}{name}.", weights)
    state, rows = head.state_dict(), head.label_rows()
    for key, fresh in state.items():
        owner = next((each for each in rows if f"{key}.".startswith(f"{each}.")), None)
        if owner and key not in trained:
            continue  # it scores labels of a kind that the trained head never saw
        value = trained.get(key)
        if value is not None and owner in trained_rows:
            value = _moved_rows(value, fresh, trained_rows[owner], rows[owner])
        if value is None or value.shape != fresh.shape:
            raise ConfigurationError(
                f"the head {name!r} no longer fits its trained weights at {key!r}: leave its "
                "sizes as they were. If those rows stand for labels, its `label_rows` must say so"
            )
        state[key] = value
    head.load_state_dict(state)


def _moved_rows(
    trained: Tensor,
    fresh: Tensor,
    old: Mapping[str, Sequence[str]],
    new: Mapping[str, Sequence[str]],
) -> Tensor | None:
    """The trained rows in the order of the `new` labels, or None if their size has changed.

    A new label gets the mean of the trained rows of its kind. Its score is then the mean of their
    scores, so it is not the best label until it has been learnt.
    """
    if trained.shape[1:] != fresh.shape[1:]:
        return None
    blocks = dict(zip(old, trained.split([len(each) for each in old.values()]), strict=True))
    rows: list[Tensor] = []
    for kind, labels in new.items():
        known = dict(zip(old[kind], blocks[kind], strict=True)) if kind in old else {}
        mean = blocks[kind].mean(0) if known else None
        for label in labels:
            row = known.get(label, mean)
            rows.append(fresh[len(rows)] if row is None else row)
    return torch.stack(rows) if rows else fresh
