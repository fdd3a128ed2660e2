"""The check that commands make before they import training code."""

from importlib.util import find_spec

from discourse_plugins.errors import DiscourseError


def require_training_stack() -> None:
    """Raise DiscourseError, saying what to install, unless AllenNLP can be imported."""
    if missing := [
        name for name in ("torch", "allennlp", "allennlp_models") if not find_spec(name)
    ]:
        raise DiscourseError(
            f"this command needs the training stack, and {missing[0]} is not installed",
            remedy='In the project\'s folder, run `pip install ".[train]"` and then '
            "`pip install --no-deps allennlp==2.10.1 allennlp-models==2.10.1`.",
        )
