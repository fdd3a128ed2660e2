"""What each PDTB sense and type says, in plain words."""

from __future__ import annotations

import re

_SENSES = {
    "temporal": "{arg1} and {arg2} are related in time",
    "synchronous": "{arg1} happens at the same time as {arg2}",
    "synchrony": "{arg1} happens at the same time as {arg2}",
    "asynchronous": "{arg1} and {arg2} happen one after the other",
    "precedence": "{arg1} happens before {arg2}",
    "succession": "{arg1} happens after {arg2}",
    "contingency": "{arg1} and {arg2} depend on one another",
    "cause": "{arg1} and {arg2} are cause and effect, in one order or the other",
    "reason": "{arg2} gives the reason for {arg1}",
    "result": "{arg2} gives the result of {arg1}",
    "negresult": "{arg1} prevents {arg2}",
    "condition": "Of {arg1} and {arg2}, one is a condition for the other",
    "negative-condition": "Of {arg1} and {arg2}, one holds unless the other does",
    "purpose": "Of {arg1} and {arg2}, one is the purpose of the other",
    "comparison": "{arg1} is compared with {arg2}",
    "concession": "Of {arg1} and {arg2}, one holds in spite of the other",
    "contrast": "{arg1} is in contrast with {arg2}",
    "similarity": "{arg1} is like {arg2}",
    "expansion": "{arg2} carries on from {arg1}",
    "conjunction": "{arg2} adds to {arg1}",
    "disjunction": "{arg1} and {arg2} are alternatives",
    "equivalence": "{arg1} and {arg2} say the same thing",
    "exception": "Of {arg1} and {arg2}, one is an exception to the other",
    "instantiation": "Of {arg1} and {arg2}, one is an example of the other",
    "level-of-detail": "Of {arg1} and {arg2}, one gives details of the other",
    "manner": "Of {arg1} and {arg2}, one tells how the other is done",
    "substitution": "Of {arg1} and {arg2}, one holds instead of the other",
    "entrel": "{arg2} says more about someone or something in {arg1}",
    "hypophora": "{arg2} answers the question {arg1}",
    "norel": "{arg1} and {arg2} are not related",
}
# In a sense such as `Arg2-as-goal`, what the argument that is named does for the other.
_ARGUMENT_DOES = {
    "cond": "gives a condition for",
    "negcond": "gives what would prevent",
    "goal": "gives the purpose of",
    "denier": "holds in spite of",
    "excpt": "gives an exception to",
    "except": "gives an exception to",
    "instance": "gives an example of",
    "detail": "gives details of",
    "manner": "gives the manner of",
    "subst": "holds instead of",
}
_TYPES = {
    "explicit": "A connective, such as “because”, signals the relation.",
    "implicit": "No word signals the relation: the reader infers it.",
    "altlex": "A phrase that is no connective, such as “that is why”, signals the relation.",
    "altlexc": "The grammar signals the relation, as in “Had I known”.",
    "entrel": "The arguments only speak of the same person or thing.",
    "hypophora": "One argument asks a question, and the other answers it.",
    "norel": "The arguments are neighbours with no relation.",
}


def sense_meaning(sense: str) -> str:
    """The sentence for the finest known level of a sense, with the gaps `{arg1}` and `{arg2}`."""
    for level in reversed(sense.lower().split(".")):
        name = level.partition("+")[0].strip()  # `Reason+Belief` is a kind of `Reason`
        if name in _SENSES:
            return _SENSES[name]
        match = re.fullmatch(r"arg([12])-as-(\w+)", name)
        if match and match[2] in _ARGUMENT_DOES:
            other = 3 - int(match[1])
            return f"{{arg{match[1]}}} {_ARGUMENT_DOES[match[2]]} {{arg{other}}}"
    return "{arg1} is related to {arg2}"


def type_meaning(type: str) -> str | None:
    """How a relation of this type is signalled, or None if PDTB has no such type."""
    return _TYPES.get(type.lower())
