"""The figures that describe a whole document, for comparing one set of texts with another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from discourse_plugins.answers.labels import senses, tree_labels
from discourse_plugins.answers.tree_shape import edu_depths
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import level2
from discourse_plugins.structures.relation_classes import GUM_CLASSES

RST_RATE, SENSE_RATE = "rst_rate_", "sense_rate_"
WORDS_IN_A_RATE = 1000

# Each of PDTB-3's Level-2 senses has a column, also where a document does not use it.
_SENSES = (
    *("Comparison.Concession", "Comparison.Concession+SpeechAct", "Comparison.Contrast"),
    *("Comparison.Similarity", "Contingency.Cause", "Contingency.Cause+Belief"),
    *("Contingency.Cause+SpeechAct", "Contingency.Condition", "Contingency.Condition+SpeechAct"),
    *("Contingency.Negative-condition", "Contingency.Purpose", "Expansion.Conjunction"),
    *("Expansion.Disjunction", "Expansion.Equivalence", "Expansion.Exception"),
    *("Expansion.Instantiation", "Expansion.Level-of-detail", "Expansion.Manner"),
    *("Expansion.Substitution", "Temporal.Asynchronous", "Temporal.Synchronous"),
)


def profile(document: Document) -> dict[str, Any]:
    """Count what a document holds.

    Args:
        document: An analysis.

    Returns:
        Its sizes, its tree's depth, its chains' lengths, and each relation's rate in 1,000 words.
        A figure is None where the document lacks the layer, or has nothing to take a mean of.
    """
    words = len(document.shown((0, len(document.text))).split())
    depths = edu_depths(document) if document.has("rst") else []
    lengths = [len(chain) for chain in document.clusters if len(chain) > 1]
    classes = [coarse for coarse, _ in tree_labels(document)]
    first_senses = [level2(sense) for each in document.relations for sense in senses(each)[:1]]
    first_senses = [sense for sense in first_senses if sense != "NoRel"]
    return {
        "words": words,
        "sentences": len(document.sentences) if document.has("sentences") else None,
        "edus": len(document.edus) if document.has("edus") else None,
        "tree_depth": max(depths, default=None),
        "mean_edu_depth": _mean(depths),
        "chains": len(lengths) if document.has("clusters") else None,
        "mean_chain_length": _mean(lengths),
        "longest_chain": max(lengths, default=None),
        **_rates(RST_RATE, GUM_CLASSES, classes, words if document.has("rst") else 0),
        **_rates(SENSE_RATE, _SENSES, first_senses, words if document.has("relations") else 0),
    }


def _mean(values: Sequence[int]) -> float | None:
    return round(fmean(values), 3) if values else None


def _rates(
    prefix: str, known: Sequence[str], labels: Iterable[str], words: int
) -> dict[str, float | None]:
    spellings = {name.lower(): name for name in known}
    counts = Counter(spellings.get(label.lower(), label) for label in labels)
    return {
        prefix + name: round(WORDS_IN_A_RATE * counts[name] / words, 3) if words else None
        for name in (*known, *sorted(counts.keys() - {*known}))
    }
