from discourse_plugins.formats.conllu_rows import Sentence
from discourse_plugins.formats.corpora.gum import read_gum
from discourse_plugins.formats.corpora.gum_blocks import gum_blocks
from tests.conftest import ROOT


def blocks_of(*comments, has_turns=True):
    """Each sentence has these comments and one character."""
    sentences = [Sentence([f"# {line}" for line in lines]) for lines in comments]
    spans = [(number, number + 1) for number in range(len(comments))]
    found = gum_blocks(sentences, spans, has_turns)
    return {(block.kind, *block.span, block.level or block.speaker) for block in found}


def opening(elements, *more):
    return "newpar", f"newpar_block = {elements}", *more


def test_the_first_heading_is_the_title_and_lists_nest():
    assert blocks_of(
        opening("head (1 s)"),
        opening('head rend:::"bold" (1 s)'),
        opening('list type:::"ordered" (3 s) | item n:::"1" (2 s) | p (2 s) | hi (1 s)'),
        (),
        opening('item (1 s) | figure rend:::"a pan (5 s) wide" (0 s)'),
    ) == {
        ("heading", 0, 1, 1),
        ("heading", 1, 2, 2),
        ("list", 2, 5, None),
        ("item", 2, 4, None),
        ("paragraph", 2, 4, None),
        ("item", 4, 5, None),
        ("paragraph", 4, 5, None),
    }


def test_a_quotation_is_a_block_only_outside_a_paragraph():
    assert blocks_of(opening("quote (1 s)"), opening("p (2 s) | quote (1 s)"), ()) == {
        ("quotation", 0, 1, None),
        ("paragraph", 0, 1, None),
        ("paragraph", 1, 3, None),
    }


def test_a_turn_ends_where_the_speaker_changes():
    comments = opening("sp (2 s)", "speaker = Ana"), ("speaker = Ana",), ("speaker = Bo",)
    assert blocks_of(*comments) == {("turn", 0, 2, "Ana"), ("turn", 2, 3, "Bo")}
    assert blocks_of(*comments, has_turns=False) == {("paragraph", 0, 3, None)}


def test_blocks_come_only_where_they_are_named():
    def cafe(**options):
        documents = read_gum(ROOT / "fixtures" / "gum" / "all", **options)
        return next(each for each in documents if each.id == "GUM_news_cafe")

    assert not cafe().has("blocks")
    heading = cafe(layers=["blocks"]).blocks[0]
    assert (heading.kind, heading.span.text) == ("heading", "Café news")
