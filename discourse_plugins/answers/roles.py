"""The part that each side plays in a relation that has a direction."""

from __future__ import annotations

CAUSE, EFFECT = "cause", "effect"
NO_ROLES = "", ""

# The parts of Arg1 and Arg2, by the last level of a PDTB-3 sense.
_ARGUMENT_ROLES = {
    "reason": (EFFECT, CAUSE),
    "result": (CAUSE, EFFECT),
    "negresult": (CAUSE, "prevented effect"),
    "reason+belief": ("claim", "evidence"),
    "result+belief": ("evidence", "claim"),
    "reason+speechact": ("speech act", "reason"),
    "result+speechact": ("reason", "speech act"),
    "precedence": ("earlier", "later"),
    "succession": ("later", "earlier"),
}
# For a sense such as `Arg2-as-cond`: the part of the argument that it names, and of the other.
_NAMED_ARGUMENT_ROLES = {
    "cond": ("condition", "consequence"),
    "negcond": ("negative condition", "consequence"),
    "goal": ("goal", "action"),
    "denier": ("denial", "concession"),
    "excpt": ("exception", "rule"),
    "except": ("exception", "rule"),
    "instance": ("instance", "generalisation"),
    "detail": ("detail", "summary"),
    "manner": ("manner", "action"),
    "subst": ("substitute", "rejected alternative"),
}
# The parts of the nucleus and the satellite, by one of GUM's relations or one of its classes.
_NUCLEUS_AND_SATELLITE_ROLES = {
    "causal-cause": (EFFECT, CAUSE),
    "causal-result": (CAUSE, EFFECT),
    "contingency": ("consequence", "condition"),
    "contingency-condition": ("consequence", "condition"),
    "purpose-goal": ("action", "goal"),
    "explanation-evidence": ("claim", "evidence"),
    "adversative-concession": ("denial", "concession"),
    "attribution": ("content", "source"),
    "attribution-positive": ("content", "source"),
    "attribution-negative": ("content", "source"),
    "mode-manner": ("action", "manner"),
    "mode-means": ("action", "means"),
    "topic-question": ("answer", "question"),
    "topic-solutionhood": ("solution", "problem"),
}


def argument_roles(sense: str) -> tuple[str, str]:
    """The parts of Arg1 and Arg2 under a PDTB-3 `sense`. Both are empty if it has no direction."""
    last = sense.strip().lower().rpartition(".")[2]
    argument, _, name = last.partition("-as-")
    if roles := _NAMED_ARGUMENT_ROLES.get(name):
        return roles if argument == "arg1" else (roles[1], roles[0])
    return _ARGUMENT_ROLES.get(last, NO_ROLES)


def nucleus_and_satellite_roles(relation: str) -> tuple[str, str]:
    """The parts of the two sides of an RST `relation`. Both are empty if its name does not tell."""
    return _NUCLEUS_AND_SATELLITE_ROLES.get(relation.strip().lower(), NO_ROLES)
