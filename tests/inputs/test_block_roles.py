from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.inputs import block_roles as roles
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document


def by_word(function, text, markup):
    prose = Prose(Document(text, markup=markup)).document
    words = Words(prose.text)
    forms = (words.forms[form] for form in words.form_ids)
    return dict(zip(forms, function(words, prose.blocks).tolist(), strict=True))


def test_a_word_has_the_role_of_its_innermost_block_that_is_no_paragraph():
    text = "# a\n\nb\n\n- c\n\n  d\n- e\n  - f\n\n> g\n\n    code"
    assert by_word(roles.word_roles, text, "markdown") == {
        "a": roles.IN_HEADING,
        "b": roles.PROSE,
        "c": roles.IN_FIRST_ITEM,
        "d": roles.IN_FIRST_ITEM,
        "e": roles.IN_LATER_ITEM,
        "f": roles.IN_FIRST_ITEM,
        "g": roles.IN_QUOTATION,
        "…": roles.IN_UNREAD_BLOCK,
    }


def test_turns_alternate_when_the_speaker_changes():
    text = "Ana: a.\nBo: b.\nBO: c.\nCy: d.\nAna: e.\n\nf."
    found = by_word(roles.word_roles, text, "auto")
    odd, even = roles.IN_ODD_TURN, roles.IN_EVEN_TURN
    assert [found[word] for word in "abcdef"] == [odd, even, even, odd, even, roles.PROSE]
    speakers = by_word(roles.word_speakers, text, "auto")
    assert [speakers[word] for word in "abcdef"] == [1, 2, 2, 3, 1, roles.NO_SPEAKER]
