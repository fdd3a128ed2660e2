"""Documents as rs4, which is rs3 with eRST's signals and secondary edges."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise

from discourse_plugins.formats.edu_text import printable
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.rs3_writer import Rs3Tree, element
from discourse_plugins.structures.annotated_tree import DeclaredRelation
from discourse_plugins.structures.connective_signals import connective_signals
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.erst import Signal
from discourse_plugins.structures.span import Offsets

# eRST's kinds of signal. An editor offers those that the header declares.
SIGNAL_TYPES = {
    "dm": "dm",
    "graphical": "colon dash items_in_sequence layout parentheses question_mark quotation_marks "
    "semicolon",
    "lexical": "alternate_expression indicative_phrase indicative_word",
    "morphological": "mood tense",
    "numerical": "same_count",
    "orphan": "orphan",
    "reference": "comparative_reference demonstrative_reference personal_reference "
    "propositional_reference",
    "semantic": "antonymy attribution_source lexical_chain meronymy negation repetition synonymy",
    "syntactic": "infinitival_clause interrupted_matrix_clause modified_head nominal_modifier "
    "parallel_syntactic_construction past_participial_clause present_participial_clause "
    "relative_clause reported_speech subject_auxiliary_inversion",
    "unsure": "unsure",
}


def write_rs4(document: Document, note: Note = ignore) -> str:
    """Write a document as rs4.

    Args:
        document: If it has no `signals`, the connectives of its relations become signals.
        note: Is told what is left out or changed.

    Returns:
        The file's text.
    """
    tree = Rs3Tree(document, note)
    signals = _signals(document, tree, note)
    tokens = _Tokens(document, tree.texts, [span for signal in signals for span in signal.tokens])
    if signals and tokens.texts != tree.texts:
        note("tokens are written with one space between them, as signals count them")
        tree.texts = tokens.texts
    edus = document.edus
    ids = {(edus[n.span[0]].start, edus[n.span[1] - 1].end): n.id for n in tree.nodes if n.span}

    edges: dict[tuple[Offsets, Offsets | None], str] = {(span, None): ids[span] for span in ids}
    edge_lines, signal_lines = [], []
    declared = {entry.name for entry in tree.declared}
    for edge in document.secondary_edges:
        if edge.source in ids and edge.target in ids:
            source, target = ids[edge.source], ids[edge.target]
            name = printable(edge.relation, note)
            id = edges[edge.source, edge.target] = f"{source}-{target}"
            edge_lines.append(element("secedge", id=id, source=source, target=target, relname=name))
            tree.declared += [] if name in declared else [DeclaredRelation(name, False)]
        else:
            note("left out: a secondary edge whose source or target is no node of the tree")
    for signal in signals:
        if (carrier := edges.get((signal.source, signal.target))) is None:
            note("left out: a signal whose source is no node of the tree")
            continue
        attributes = {"type": signal.type, "subtype": signal.subtype}
        attributes["tokens"] = ",".join(map(str, tokens.numbers(signal.tokens)))
        attributes |= {"status": signal.status} if signal.status else {}
        printed = {name: printable(value, note) for name, value in attributes.items()}
        signal_lines.append(element("signal", source=carrier, **printed))
    return tree.xml(
        header={"sigtypes": list(_declarations(signals))},
        body={"secedges": edge_lines, "signals": signal_lines},
    )


def _signals(document: Document, tree: Rs3Tree, note: Note) -> Sequence[Signal]:
    if document.has("signals"):
        if document.relations:
            note("left out: relations, as the document has signals of its own")
        return document.signals
    if document.relations:
        note("left out: the PDTB relations, except their connectives")
    signals = connective_signals(document, tree.branches)
    if None in signals:
        note("left out: a connective whose arguments no relation of the tree joins")
    return list(dict.fromkeys(filter(None, signals)))


def _declarations(signals: Iterable[Signal]) -> Iterator[str]:
    subtypes = {type: set(names.split()) for type, names in SIGNAL_TYPES.items()}
    for signal in signals:
        type, subtype = (printable(name, ignore) for name in (signal.type, signal.subtype))
        subtypes.setdefault(type, set()).add(subtype)
    for type, names in sorted(subtypes.items()):
        yield element("sig", type=type, subtypes=";".join(sorted(names)))


class _Tokens:
    """The segments' `texts`, cut at white space and at the edges of words and of marked spans.

    The texts have lost the document's markup and spacing, so a place in either is found by the
    number of characters before it that are not white space.
    """

    def __init__(self, document: Document, texts: Sequence[str], marked: Iterable[Offsets]) -> None:
        edges = sorted(set(chain(*document.words, *marked)))
        self._edges = edges
        self._places = [0] * len(edges)
        self._starts: list[int] = []
        self.texts = []
        done = first = 0
        for edu, text in zip(document.edus, texts, strict=True):
            solid, end = "".join(text.split()), bisect_right(edges, edu.end)
            own = [max(edge, edu.start) for edge in edges[first:end]]
            sizes = (_solid_size(document.shown(span)) for span in pairwise([edu.start, *own]))
            places = [min(place, len(solid)) for place in accumulate(sizes)]
            self._places[first:end] = (done + place for place in places)
            cuts = sorted({0, *places, *accumulate(map(len, text.split()))})
            self.texts.append(" ".join(solid[start:stop] for start, stop in pairwise(cuts)))
            self._starts += (done + cut for cut in cuts[:-1])
            done, first = done + len(solid), end
        self._places[first:] = [done] * (len(edges) - first)

    def numbers(self, spans: Iterable[Offsets]) -> Iterator[int]:
        """The numbers, from 1, of the tokens in these marked spans."""
        for span in spans:
            start, end = (self._places[bisect_left(self._edges, edge)] for edge in span)
            yield from range(
                bisect_left(self._starts, start) + 1, bisect_left(self._starts, end) + 1
            )


def _solid_size(text: str) -> int:
    return sum(map(len, text.split()))
