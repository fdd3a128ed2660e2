"""One analysis of a document, in the form that the page's template reads."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from discourse_plugins.answers.names import chain_names
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets
from discourse_plugins.viewer.comparison import compared_units, overlapping_edus
from discourse_plugins.viewer.layout import Unit, lay_out
from discourse_plugins.viewer.marked_text import MarkedParagraph, marked_text, parts_of, tinted
from discourse_plugins.viewer.matching import Match, match_chains, match_relations
from discourse_plugins.viewer.shown_text import ShownText

EXCERPT = 160  # characters
# With more relations than this, their senses would crowd the text, and are named only on request.
MOST_NAMED_RELATIONS = 12


@dataclass(frozen=True)
class OtherSide:
    """What lets a side of a comparison show the words that are chosen on the other side.

    `edus` has, for each EDU of the other side, the EDUs here that share its text. `relations` and
    `chains` have the spans of each of the other side's, moved onto this side's text.
    """

    edus: list[Offsets]
    relations: list[list[Offsets]]
    chains: list[list[Offsets]]


@dataclass(frozen=True)
class Side:
    """`relations` and `chains` have a Match for each of the document's, which is blank outside a
    comparison. `name` is then empty too, and is otherwise `Gold` or `Predicted`."""

    document: Document
    units: list[Unit]
    relations: list[Match]
    chains: list[Match]
    name: str = ""
    other: OtherSide | None = None

    @cached_property
    def shown(self) -> ShownText:
        return ShownText(self.document)

    @property
    def paragraphs(self) -> list[MarkedParagraph]:
        chains = zip(self.document.clusters, self.chains, strict=True)
        differing = [mentions[number] for mentions, match in chains for number in match.unshared]
        foreign = (*self.other.relations, *self.other.chains) if self.other else ()
        also_cut = [span for spans in foreign for span in spans]
        return list(marked_text(self.document, self.shown, differing=differing, also_cut=also_cut))

    @cached_property
    def tinted(self) -> set[int]:
        return set(tinted(self.document))

    @cached_property
    def chain_names(self) -> list[str]:
        return [name.text for name in chain_names(self.document)]

    @property
    def has_many_relations(self) -> bool:
        return len(self.document.relations) > MOST_NAMED_RELATIONS

    @property
    def opening(self) -> str:
        """The first words, for the index."""
        return " ".join(self.shown.text.split())[:EXCERPT]

    @cached_property
    def central_edus(self) -> set[int]:
        return {unit.span[0] for unit in self.units if unit.central and unit.size == 1}

    @property
    def sizes(self) -> dict[str, int]:
        """How much there is of each layer that is present, by the layer's noun."""
        document = self.document
        counts = {
            "edus": ("EDU", len(document.edus)),
            "rst": ("tree", len(document.edus) - len(document.rst)),
            "relations": ("relation", len(document.relations)),
            "clusters": ("chain", len(document.clusters)),
        }
        return dict(count for layer, count in counts.items() if document.has(layer))

    @property
    def summary(self) -> str:
        return " · ".join(
            f"{count:,} {noun}{'' if count == 1 else 's'}"
            for noun, count in self.sizes.items()
            if noun != "tree" or count > 1
        )

    def excerpt(self, spans: Sequence[Offsets], separator: str) -> str:
        """The start of what these spans show. Spans that read alike are given once."""
        text = separator.join(dict.fromkeys(map(self.shown.words, spans)))
        return text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"


def lone_side(document: Document) -> Side:
    """A document that is compared with nothing."""
    relations, chains = [Match()] * len(document.relations), [Match()] * len(document.clusters)
    return Side(document, lay_out(document), relations, chains)


def compared_sides(
    gold: Document, predicted: Document, classes: str | None, *, all_relations: bool
) -> list[Side]:
    """Gold's side and the prediction's, with their differences marked."""
    units = compared_units(gold, predicted, classes)
    relations = match_relations(gold, predicted, all_relations=all_relations)
    chains = match_chains(gold, predicted)
    in_gold, in_predicted = shared_positions(gold, predicted)
    others = (
        _other_side(gold, in_gold, predicted, in_predicted),
        _other_side(predicted, in_predicted, gold, in_gold),
    )
    return list(
        map(Side, (gold, predicted), units, relations, chains, ("Gold", "Predicted"), others)
    )


def _other_side(
    own: Document, in_own: Positions, other: Document, in_other: Positions
) -> OtherSide:
    def moved(spans: Sequence[Offsets]) -> list[Offsets]:
        return [in_own.offsets(span) for span in in_other.spans(spans)]

    own_edus = in_own.spans(own.edus)
    return OtherSide(
        edus=[overlapping_edus(own_edus, edu) for edu in in_other.spans(other.edus)],
        relations=[moved([span for span, _ in parts_of(one)]) for one in other.relations],
        chains=[moved(chain) for chain in other.clusters],
    )
