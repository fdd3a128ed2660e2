"""What each RST relation says, as a plain sentence with gaps for the words that it joins."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.relation_classes import gum_class, rst_dt_class

# What a satellite does for its nucleus. GUM's classes and relations come first, and then the
# names of RST-DT and of Mann and Thompson. Those two disagree on which side a `cause` is.
_SATELLITE_DOES = {
    "adversative": "stands against",
    "adversative-antithesis": "is set aside in favour of",
    "adversative-concession": "is granted, though it speaks against",
    "attribution": "tells who says or thinks",
    "attribution-negative": "tells who does not say or think",
    "causal": "gives a cause or a result of",
    "causal-cause": "gives the cause of",
    "causal-result": "gives the result of",
    "context": "gives the background or the circumstances of",
    "context-background": "gives what one must know to understand",
    "context-circumstance": "gives the time, place or circumstances of",
    "contingency": "gives a condition for",
    "elaboration": "says more about",
    "elaboration-attribute": "describes something that is named in",
    "evaluation": "gives an opinion on",
    "explanation": "gives a reason to accept",
    "explanation-evidence": "gives evidence for",
    "explanation-justify": "shows the speaker’s right to say",
    "explanation-motivation": "gives a reason to act on",
    "mode": "gives the manner or the means of",
    "mode-manner": "gives the manner of",
    "mode-means": "gives the means of",
    "organization": "heads or introduces",
    "organization-heading": "is the heading of",
    "organization-phatic": "keeps the talk going, but adds nothing to",
    "organization-preparation": "prepares the reader for",
    "purpose": "gives the purpose of",
    "purpose-attribute": "gives the purpose of something that is named in",
    "restatement": "repeats part of",
    "topic": "raises a question or a problem that is met by",
    "topic-question": "asks a question that is answered by",
    "topic-solutionhood": "states a problem that is solved by",
    "comparison": "is compared with",
    "definition": "defines something that is named in",
    "enablement": "helps the reader to carry out",
    "example": "gives an example of",
    "interpretation": "interprets",
    "otherwise": "tells what happens without",
    "summary": "sums up",
    "temporal": "helps to place in time",
    "topic-change": "is on another topic than",
    "topic-comment": "raises or takes up the topic of",
    "unless": "gives what would prevent",
}
# What the nuclei of a multinuclear relation do together.
_NUCLEI_DO = {
    "adversative": "are in contrast",
    "joint": "stand side by side, with equal weight",
    "joint-disjunction": "are alternatives",
    "joint-list": "are items of a list",
    "joint-sequence": "follow one another in time",
    "restatement": "say the same thing",
    "same-unit": "are parts of one interrupted unit",
    "causal": "are cause and result",
    "comparison": "are compared",
    "temporal": "are related in time",
    "textual-organization": "are parts of the document’s layout",
    "topic-change": "are on different topics",
    "topic-comment": "raise a topic and take it up",
}
# Other schemes' names for the relations above.
_SYNONYMS = {
    "antithesis": "adversative-antithesis",
    "background": "context-background",
    "cause": "causal",
    "circumstance": "context-circumstance",
    "concession": "adversative-concession",
    "condition": "contingency",
    "conjunction": "joint",
    "contrast": "adversative",
    "disjunction": "joint-disjunction",
    "e-elaboration": "elaboration-attribute",
    "evidence": "explanation-evidence",
    "justify": "explanation-justify",
    "list": "joint-list",
    "manner": "mode-manner",
    "manner-means": "mode",
    "means": "mode-means",
    "motivation": "explanation-motivation",
    "nonvolitional-cause": "causal-cause",
    "nonvolitional-result": "causal-result",
    "preparation": "organization-preparation",
    "sameunit": "same-unit",
    "sequence": "joint-sequence",
    "solutionhood": "topic-solutionhood",
    "volitional-cause": "causal-cause",
    "volitional-result": "causal-result",
}


def rst_meaning(label: str, *, multinuclear: bool) -> str:
    """The sentence for a relation, with the gaps `{satellite}` and `{nucleus}`, or `{nuclei}`.

    A relation with no sentence of its own has its class's, and an unknown one says only which
    side matters more.
    """
    table = _NUCLEI_DO if multinuclear else _SATELLITE_DOES
    names = (_SYNONYMS.get(name, name) for name in _names_from_fine_to_coarse(label))
    predicate = next((table[name] for name in names if name in table), None)
    if multinuclear:
        return f"{{nuclei}} {predicate or 'have equal weight'}"
    return f"{{satellite}} {predicate or 'supports'} {{nucleus}}"


def _names_from_fine_to_coarse(label: str) -> Iterator[str]:
    # RST-DT adds -n, -s and -e to a name, and rs3 files may add _r and _m.
    yield re.sub(r"(-[ns])?(-e)?(_[rm])?$", "", label.strip().lower())
    for class_of in (rst_dt_class, gum_class):
        with suppress(FormatError):
            yield class_of(label).lower()
