"""The labels that a page uses, each with what it means."""

from __future__ import annotations

from collections.abc import Sequence

from discourse_plugins.structures.relation import finest_senses
from discourse_plugins.viewer.pdtb_meanings import sense_meaning, type_meaning
from discourse_plugins.viewer.rst_meanings import rst_meaning
from discourse_plugins.viewer.side import Side

_GAPS = {
    "satellite": "The satellite",
    "nucleus": "the nucleus",
    "nuclei": "The nuclei",
    "arg1": "Arg1",
    "arg2": "Arg2",
}


def glossary(sides: Sequence[Side]) -> dict[str, list[tuple[str, str]]]:
    """Under each heading that has any, the labels in alphabetical order with their meanings."""
    links = {
        (label, unit.role == "member")
        for side in sides
        for unit in side.units
        for label in (unit.relation, unit.fine_relation)
        if label
    }
    relations = [relation for side in sides for relation in side.document.relations]
    senses = {sense for relation in relations for sense in finest_senses(relation)}
    types = {relation.type for relation in relations}
    sections = {
        "Relations in the tree": [
            (label, _filled(rst_meaning(label, multinuclear=is_multinuclear)))
            for label, is_multinuclear in sorted(links)
        ],
        "Senses": [(sense, _filled(sense_meaning(sense))) for sense in sorted(senses - types)],
        "Types of relation": [
            (name, meaning) for name in sorted(types) if (meaning := type_meaning(name))
        ],
    }
    return {heading: entries for heading, entries in sections.items() if entries}


def _filled(meaning: str) -> str:
    return f"{meaning.format_map(_GAPS)}."
