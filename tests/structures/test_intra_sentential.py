from collections import Counter

import pytest

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.intra_sentential import intra_sentential
from discourse_plugins.structures.relation import Relation

TEXT = "Ana ran and fell, hurting her knee. She cried."
RAN, FELL, HURTING, CRIED = ((0, 7),), ((12, 16),), ((18, 34),), ((36, 45),)
RELATIONS = [
    Relation("Explicit", RAN, FELL, "Expansion.Conjunction", link="LINK1"),
    Relation("Implicit", RAN, FELL, "Temporal.Asynchronous.Precedence", link="LINK1"),
    Relation("AltLex", FELL, HURTING, "Contingency.Cause.Result", link="LINK2"),
    Relation("Implicit", FELL, HURTING, "Expansion.Level-of-detail.Arg2-as-detail", link="LINK2"),
    Relation("Implicit", FELL, HURTING, "Contingency.Cause.Reason"),
    Relation("Implicit", RAN, HURTING, "NoRel"),
    Relation("Implicit", HURTING, CRIED, "Contingency.Cause.Result"),
    Relation("Implicit", (), CRIED, "Contingency.Cause.Result"),
]


def document(relations=RELATIONS):
    return Document(TEXT, "fall", sentences=[(0, 35), (36, 46)], relations=relations)


def test_every_relation_is_kept_or_dropped_for_a_reason():
    counts = Counter()
    (kept,) = intra_sentential(document(), counts=counts)
    assert (kept.type, kept.arg2[0].text) == ("AltLex", "hurting her knee")
    assert (kept.sense, kept.other_senses) == ("Contingency.Cause", ("Expansion.Level-of-detail",))
    assert counts == {
        "kept": 1,
        "type is Explicit": 1,
        "linked to an explicit relation": 1,
        "same arguments as another": 2,
        "sense is NoRel": 1,
        "not inside one sentence": 1,
        "an argument is missing": 1,
    }


def test_linked_relations_can_be_kept():
    senses = [relation.sense for relation in intra_sentential(document(), keep_linked=True)]
    assert senses == ["Temporal.Asynchronous", "Contingency.Cause"]


@pytest.mark.parametrize("keep_linked", [False, True])
def test_selecting_twice_changes_nothing(keep_linked):
    once = intra_sentential(document(), keep_linked=keep_linked)
    assert intra_sentential(document(once), keep_linked=keep_linked) == once


def test_every_piece_of_an_argument_must_be_in_the_sentence():
    inside = Relation("AltLexC", RAN + HURTING, FELL)
    outside = Relation("AltLexC", RAN + CRIED, FELL)
    assert intra_sentential(document([inside, outside])) == (inside,)


def test_relations_without_sentences_are_refused():
    with pytest.raises(DocumentError, match="'fall' has relations but no sentences"):
        intra_sentential(document().only("relations"))
