"""Importing this registers everything with AllenNLP. `.allennlp_plugins` names it."""

from allennlp.common.util import import_module_and_submodules

for _package in ("dataset_readers", "modules", "metrics", "models", "training", "predictors"):
    import_module_and_submodules(f"{__package__}.{_package}")
