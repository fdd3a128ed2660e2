"""Relations written by their words, and networks that give a gold document's targets as scores."""

import re

import numpy as np

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.decoding.argument_roles import STATES
from discourse_plugins.decoding.connectives import connective_tags
from discourse_plugins.decoding.passages import TrainedLayer
from discourse_plugins.decoding.relations import AllRelationsDecoder
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.heads.relation_targets import relation_targets
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import real_senses

TYPES = ["Explicit", "Implicit", "AltLex", "AltLexC"]


def annotated(sentences, *rows):
    """A row is (type, sense, Arg1, Arg2, connective), and " … " marks a gap in any of the three."""
    document = Document.from_edus(sentences)

    def spans(words):
        pieces = words.split(" … ") if words else ()
        return tuple(re.search(re.escape(piece), document.text).span() for piece in pieces)

    return document.replace(
        sentences=[spans(" ".join(edus))[0] for edus in sentences],
        relations=[
            Relation(kind, spans(arg1), spans(arg2), sense, connective=spans(connective))
            for kind, sense, arg1, arg2, connective in rows
        ],
    )


def decoded_from_targets(gold, reach=12):
    """Decodes scores that are sure of every target. A word's vector is its index."""
    words = Words(gold.text)
    senses = sorted({sense for relation in gold.relations for sense in real_senses(relation)})
    targets = relation_targets(Example(gold, words, True), reach, senses, TYPES, True)
    known = targets.candidates
    tags = connective_tags(known.connectives, len(words))
    rows = {key: row for row, key in enumerate(zip(known.kinds, known.cues[:, 0], strict=True))}

    def sure(labels, count):
        return 20.0 * np.eye(count)[labels.clip(0)]

    def candidates(vectors, clauses, anchors, cues, kinds, places):
        found = [rows[key] for key in zip(kinds, vectors[cues[:, 0], 0], strict=True)]
        return (
            sure(targets.presence[found], 2),
            sure(targets.roles[found], 3)[:, :, None].repeat(len(STATES), axis=2),
            20.0 * targets.senses[found],
            sure(targets.types[found], len(TYPES)),
        )

    networks = {
        "connectives": lambda vectors: [sure(tags[vectors[:, 0]], 4)],
        "candidates": candidates,
    }
    settings = {"senses": senses, "types": TYPES, "reach": reach, "thresholds": [0.2, 0.2]}
    given = gold.only("sentences", "edus")
    decoder = AllRelationsDecoder(TrainedLayer(networks, settings), words, given)
    return analyse(given, words, [np.arange(len(words))[:, None]], [decoder])
