"""A gold document's turns written as `Name: words`, as a transcript has them."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from discourse_plugins.decoding.speakers import speaker_mentions
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.block import LABEL, PARAGRAPH, TURN, Block
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.span import Offsets, Span

# Where GUM's `JohnFKennedy` and `Speaker1` have their spaces.
_WORD_EDGE = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")
# A name belongs to these units of its turn, and to no other span that starts there.
_TAKING_THE_NAME = ("blocks", "sentences", "edus", "relations")


def with_speaker_names(document: Document) -> Document:
    """The `document` with a name and a colon wherever the speaker changes.

    The name lies in the turn's first EDU, and is a mention of the entity that the speaker calls
    "I". A turn that gets no name becomes a paragraph, which is how a transcript would be read.
    A document with one speaker, or one that has its names already, is returned as it is.
    """
    turns = [block for block in document.blocks if block.kind == TURN and block.speaker]
    names = _names([str(turn.speaker) for turn in turns])
    if len(names) < 2 or all(_has_name(turn) for turn in turns):
        return document
    changes = [turns[0], *(turn for last, turn in pairwise(turns) if turn.speaker != last.speaker)]
    speakers = {turn.span.start: str(turn.speaker) for turn in changes}
    starts, labels = list(speakers), [f"{names[each]}: " for each in speakers.values()]
    added = list(accumulate(map(len, labels), initial=0))

    def with_name(span: Offsets) -> Span:
        start, end = (edge + added[bisect_left(starts, edge)] for edge in span)
        return Span(start, end)

    def without_name(span: Offsets) -> Span:
        return Span(span[0] + added[bisect_right(starts, span[0])], with_name(span).end)

    layers = {
        name: LAYERS[name].frozen(
            getattr(document, name), with_name if name in _TAKING_THE_NAME else without_name
        )
        for name in document.layers
    }
    layers["blocks"] = [
        replace(_renamed(block, speakers, names), span=with_name(block.span))
        for block in document.blocks
    ]
    if document.has("relations"):
        layers["relations"] = [
            replace(moved, connective=tuple(map(without_name, relation.connective)))
            for moved, relation in zip(layers["relations"], document.relations, strict=True)
        ]
    mentions = defaultdict(list)
    for (start, speaker), shift in zip(speakers.items(), added, strict=False):
        mentions[speaker].append(Span(start + shift, start + shift + len(names[speaker])))
    if document.has("clusters"):
        numbers = _speakers_clusters(document, names)
        layers["clusters"] = list(_joined(layers["clusters"], mentions, numbers))
    if document.has("mentions"):
        written = (span for spans in mentions.values() for span in spans)
        layers["mentions"] = sorted([*layers["mentions"], *written])
    parts = (document.text[start:end] for start, end in pairwise([0, *starts, None]))
    text = "".join(label + part for label, part in zip(["", *labels], parts, strict=True))
    # The parse trees have no leaves for the names.
    return Document(text, document.id, **layers | {"parses": None})


def _names(speakers: Sequence[str]) -> dict[str, str]:
    """Each speaker's name as a transcript would spell it, or a number where it is no name."""
    names = {}
    for number, speaker in enumerate(dict.fromkeys(speakers), 1):
        name = _WORD_EDGE.sub(" ", speaker)
        label = LABEL.match(f"{name}: x")
        names[speaker] = name if label and label["name"] == name else f"Speaker {number}"
    return names


def _has_name(turn: Block) -> bool:
    label = LABEL.match(turn.span.text)
    return bool(label and label["name"] == turn.speaker)


def _renamed(block: Block, speakers: Mapping[int, str], names: Mapping[str, str]) -> Block:
    if block.kind != TURN:
        return block
    if block.span.start in speakers:
        return replace(block, speaker=names[speakers[block.span.start]])
    return Block(PARAGRAPH, block.span)


def _speakers_clusters(document: Document, names: Mapping[str, str]) -> dict[str, int]:
    """The number of the cluster that has most of a speaker's "I"s, or else the speaker's name."""
    words = Words(document.text)
    numbers = {span: number for number, spans in enumerate(document.clusters) for span in spans}
    own = speaker_mentions(words, document)
    by_folded = {speaker.casefold(): speaker for speaker in names}
    votes = Counter(
        (by_folded[speaker], numbers[span])
        for span, speaker in zip(words.offsets(list(own)), own.values(), strict=True)
        if span in numbers
    )
    by_name = {name: speaker for speaker, name in names.items()}
    named = [(by_name[span.text], numbers[span]) for span in numbers if span.text in by_name]
    found: dict[str, int] = {}
    for speaker, number in [*(pair for pair, _ in votes.most_common()), *named]:
        if number not in found.values():
            found.setdefault(speaker, number)
    return found


def _joined(
    clusters: Sequence[Sequence[Span]],
    names: Mapping[str, Sequence[Span]],
    numbers: Mapping[str, int],
) -> Iterator[Sequence[Span]]:
    """The clusters with the speakers' names, which make a new one where a speaker has none."""
    added = {number: names[speaker] for speaker, number in numbers.items()}
    for number, cluster in enumerate(clusters):
        yield sorted([*cluster, *added.get(number, ())])
    for speaker, spans in names.items():
        if speaker not in numbers and len(spans) > 1:
            yield spans
