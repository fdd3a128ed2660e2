"""Other packages that add layers, decoders or scorers."""

from functools import cache

ENTRY_POINTS = "discourse_plugins.extensions"


@cache
def load_extensions() -> None:
    """Import each module that an installed package lists under `ENTRY_POINTS`.

    A model's own files never name a module to import, so opening a model runs none of its code.
    """
    from importlib.metadata import entry_points  # it is slow to import, and seldom needed

    for entry in entry_points(group=ENTRY_POINTS):
        entry.load()
