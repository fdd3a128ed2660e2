"""The coarse classes that RST relations are grouped into for training and scoring."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.tree import RstNode

GUM_CLASSES = (
    *("adversative", "attribution", "causal", "context", "contingency"),
    *("elaboration", "evaluation", "explanation", "joint", "mode"),
    *("organization", "purpose", "restatement", "same-unit", "topic"),
)
# GUM's 32 relations, by whether they join nuclei.
GUM_MULTINUCLEAR = (
    *("adversative-contrast", "joint-disjunction", "joint-list", "joint-other", "joint-sequence"),
    *("restatement-repetition", "same-unit"),
)
GUM_MONONUCLEAR = (
    *("adversative-antithesis", "adversative-concession", "attribution-negative"),
    *("attribution-positive", "causal-cause", "causal-result", "context-background"),
    *("context-circumstance", "contingency-condition", "elaboration-additional"),
    *("elaboration-attribute", "evaluation-comment", "explanation-evidence"),
    *("explanation-justify", "explanation-motivation", "mode-manner", "mode-means"),
    *("organization-heading", "organization-phatic", "organization-preparation"),
    *("purpose-attribute", "purpose-goal", "restatement-partial", "topic-question"),
    "topic-solutionhood",
)

_RST_DT_NAMES = {
    "Attribution": "attribution attribution-negative",
    "Background": "background circumstance",
    "Cause": "cause cause-result result consequence",
    "Comparison": "comparison preference analogy proportion",
    "Condition": "condition hypothetical contingency otherwise",
    "Contrast": "contrast concession antithesis",
    "Elaboration": "elaboration elaboration-additional elaboration-general-specific "
    "elaboration-part-whole elaboration-process-step elaboration-object-attribute "
    "elaboration-set-member example definition",
    "Enablement": "purpose enablement",
    "Evaluation": "evaluation interpretation conclusion comment",
    "Explanation": "evidence explanation-argumentative reason",
    "Joint": "list disjunction",
    "Manner-Means": "manner means",
    "Same-Unit": "same-unit",
    "Summary": "summary restatement",
    "Temporal": "temporal-before temporal-after temporal-same-time sequence inverted-sequence",
    "Textual-Organization": "textualorganization",
    "Topic-Change": "topic-shift topic-drift",
    "Topic-Comment": "problem-solution question-answer statement-response topic-comment "
    "comment-topic rhetorical-question",
}
RST_DT_CLASSES = tuple(_RST_DT_NAMES)

_RST_DT_CLASS_OF = {
    name: coarse
    for coarse, names in _RST_DT_NAMES.items()
    for name in (coarse.lower(), *names.split())
}
# -n and -s say which side the relation's name describes; -e marks an embedded unit.
_RST_DT_SUFFIXES = re.compile(r"(-[ns])?(-e)?$")


def gum_class(name: str) -> str:
    """`causal-result` is `causal`. A class's own name gives itself."""
    lowered = name.strip().lower()
    coarse = lowered if lowered == "same-unit" else lowered.partition("-")[0]
    if coarse not in GUM_CLASSES:
        raise FormatError(
            f"{name!r} is not one of GUM's relations",
            remedy=f"Their names start with one of: {', '.join(GUM_CLASSES)}.",
        )
    return coarse


def rst_dt_class(name: str) -> str:
    """`consequence-s-e` is `Cause`. A class's own name gives itself."""
    coarse = _RST_DT_CLASS_OF.get(_RST_DT_SUFFIXES.sub("", name.strip().lower()))
    if coarse is None:
        raise FormatError(
            f"{name!r} is not one of RST-DT's relations",
            remedy=f"Use a name from one of its classes: {', '.join(RST_DT_CLASSES)}.",
        )
    return coarse


def is_in_class(name: str, coarse: str) -> bool:
    """Whether `name` is a fine relation of this class, among GUM's relations or RST-DT's."""
    for class_of in (gum_class, rst_dt_class):
        with suppress(FormatError):
            if class_of(name) == coarse:
                return _is_fine(name, coarse)
    return False


def coarsened(nodes: Iterable[RstNode], class_of: Callable[[str], str]) -> list[RstNode]:
    """The same tree with each relation replaced by its class, and kept as its `fine_relation`."""
    return [_in_class(node, class_of(node.relation)) for node in nodes]


def _in_class(node: RstNode, coarse: str) -> RstNode:
    fine = node.relation.strip().lower() if _is_fine(node.relation, coarse) else None
    return replace(node, relation=coarse, fine_relation=node.fine_relation or fine)


def _is_fine(name: str, coarse: str) -> bool:
    """A class's own name says nothing finer, but `same-unit` is a relation as well as a class.

    So is RST-DT's `contrast`, in the class `Contrast`.
    """
    return name.strip() != coarse or coarse == "same-unit"
