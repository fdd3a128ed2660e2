import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.conllu import HELD_LAYERS, OPENING, read_conllu, write_conllu
from discourse_plugins.formats.json_format import from_json, to_json
from discourse_plugins.formats.tokens import tokenise
from discourse_plugins.structures.document import Document

GUM = Path(__file__).parents[2] / "fixtures" / "gum"


def conllu(text):
    """Rows are typed with spaces. A short one gives its number, form and last column."""
    lines = []
    for line in map(str.strip, text.strip().splitlines()):
        cells = line.split()
        if line[:1].isdigit():
            line = "\t".join(cells if cells[9:] else [*cells[:2], *"_" * 7, *(cells[2:] or "_")])
        lines.append(f"{line}\n")
    return "".join(lines) + "\n"


def read(text, notes=None):
    (document,) = read_conllu(text, "file", [].append if notes is None else notes.append)
    return document


def texts(spans):
    return [span.text for span in spans]


MARKET = conllu("""
    # newdoc id = markt
    # global.Entity = eid-etype-head-other
    # newpar id = p1
    # sent_id = a
    # text = Ida geht zum Markt, Bo auch.
    1 Ida Ida PROPN NE Case=Nom 2 nsubj 2:nsubj Entity=(e1-person-1)|Seg=B-seg
    2 geht gehen VERB VVFIN _ 0 root 0:root Seg=O
    3-4 zum
    3 zu zu ADP APPR _ 5 case 5:case Seg=O
    4 dem der DET ART Case=Dat 5 det 5:det Entity=(e2-place-2|Seg=O
    5 Markt Markt NOUN NN _ 2 obl 2:obl Entity=e2)|Seg=O|SpaceAfter=No
    6 , , PUNCT $, _ 7 punct 7:punct Seg=O
    7 Bo Bo PROPN NE _ 2 conj 7.1:nsubj Seg=B-seg
    7.1 geht gehen VERB VVFIN _ _ _ 2:conj CopyOf=2
    8 auch auch ADV ADV _ 7 orphan 7.1:advmod Seg=O|SpaceAfter=No
    9 . . PUNCT $. _ 2 punct 2:punct Seg=O

    # newpar
    # sent_id = b
    # text = Sie lacht
    1 Sie sie PRON PPER _ 2 nsubj 2:nsubj Entity=(e1-person-1)|Seg=B-seg|SpacesAfter=\\t\\s
    2 lacht lachen VERB VVFIN _ 0 root 0:root Gloss=laughs|Seg=O|SpacesAfter=\\n
""")


def test_every_layer_is_read():
    document = read(MARKET)
    assert (document.id, document.text) == (
        "markt",
        "Ida geht zum Markt, Bo auch.\n\nSie\t lacht\n",
    )
    assert set(document.layers) == set(HELD_LAYERS) - {"connectives", "relations"}
    assert texts(document.sentences) == ["Ida geht zum Markt, Bo auch.", "Sie\t lacht"]
    assert texts(document.edus) == ["Ida geht zum Markt,", "Bo auch.", "Sie\t lacht"]
    assert [texts(cluster) for cluster in document.clusters] == [["Ida", "Sie"]]
    assert texts(document.mentions) == ["Ida", "m Markt", "Sie"]
    assert texts(document.words)[2:4] == ["zu", "m"]
    assert document.word_tags["lemma"][2:4] == ("zu", "der")
    assert document.word_tags["head_id"][:4] == ("2", "0", "5", "5")
    assert "head" not in document.word_tags


def test_a_file_comes_back_as_it_was_also_through_json():
    assert write_conllu(from_json(to_json(read(MARKET)))) == MARKET


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\t\n\n"),
        lambda text: text.replace("\n\n", "\n").rstrip(),
        lambda text: text.replace("newdoc id = ", "newdoc_id="),
        lambda text: text.replace("newdoc id = ", "newdoc\u00a0 id = "),
    ],
)
def test_ways_of_saving_change_nothing(change):
    assert read(change(MARKET)) == read(MARKET)
    assert re.match(OPENING, change(MARKET).lstrip("\ufeff"), re.IGNORECASE)


def test_a_token_shorter_than_its_words_and_an_empty_node_before_the_first():
    source = conllu("""
        # newdoc id = praia
        # sent_id = 1
        # text = Vou à praia
        0.1 eu eu PRON _ _ _ _ 1:nsubj Entity=(1)
        1 Vou ir VERB _ _ 0 root _ _
        2-3 à
        2 a a ADP _ _ 4 case _ _
        3 a o DET _ _ 4 det _ Entity=(2
        4 praia praia NOUN _ _ 1 obl _ Entity=2)
    """)
    notes = []
    document = read(source, notes)
    assert texts(document.words) == ["Vou", "à", "praia"]
    assert texts(document.mentions) == ["à praia"]
    assert notes == ["a mention that is only an empty node is in no cluster, as it has no text"]
    assert write_conllu(document) == source


def test_the_text_comment_gives_the_spacing_if_it_matches():
    rows = "\n1 Well\n2 ,\n3 no NewPar=Yes"
    assert read(conllu("# text = Well, no" + rows)).text == "Well,\n\nno"
    notes = []
    assert read(conllu("# text = Well, yes" + rows), notes).text == "Well ,\n\nno"
    assert "differs" in notes[0]


def test_sentences_of_unspaced_text_are_joined_without_a_space():
    assert read(conllu("1 好 SpaceAfter=No\n2 。 SpaceAfter=No\n\n1 走")).text == "好。走"


def test_documents_are_named_and_a_faulty_one_costs_only_itself():
    source = conllu("1 a\n# newdoc id = bad\n1 b\n3 c\n# newdoc\n1 d")
    errors = []
    documents = list(read_conllu(source, "file", on_error=errors.append))
    assert [(each.id, each.text) for each in documents] == [("file", "a"), ("file-3", "d")]
    assert [error.line for error in errors] == [4]


def test_a_tok_file_has_edus_and_no_sentences():
    document = read(conllu("# newdoc_id = x\n1 Go BeginSeg=Yes\n2 .\n3 Stay BeginSeg=Yes"))
    assert texts(document.edus) == ["Go.", "Stay"]
    assert document.layers == ("edus", "words")


def test_entity_ids_follow_the_declaration_and_parts_are_joined():
    notes = []
    source = conllu("""
        # global.Entity = etype-GRP
        1 Al Entity=(person-1[1/2])
        2 came
        3 alone Entity=(person-1[2/2])
        4 Bo Entity=(person-2)
        5 he Entity=(person-1
        6 himself Entity=person-1)
    """)
    clusters = read(source, notes).clusters
    assert [texts(cluster) for cluster in clusters] == [["Al came alone", "he himself"]]
    assert "discontinuous" in notes[0]


@pytest.mark.parametrize(
    "source, message",
    [
        ("1\ta\tb\n", "line 1: this is not a CoNLL-U row"),
        (conllu("1 a\n3 b"), "line 2: this row has the number 3, where word 2 is due"),
        (conllu("1-3 abc\n1 a\n2 bc"), "line 1: the multiword token 1-3 is not followed"),
        (conllu("1 a\n\n1-2 bc"), "line 3: this sentence has no words"),
        (conllu("1 a Entity=(1"), "line 1: entity 1 is never closed"),
        (conllu("1 a Entity=1)"), "line 1: entity 1 is closed but was not opened"),
        (conllu("1 a Entity=PER"), "line 1: Entity=PER has no bracket"),
    ],
)
def test_a_fault_names_its_line(source, message):
    with pytest.raises(FormatError, match=re.escape(message)):
        read(source)


def test_changed_layers_replace_the_files_own_marks():
    document = read(MARKET)
    words = document.words
    changed = document.replace(edus=None, mentions=None, clusters=[[words[6], words[9]]])
    written = write_conllu(changed)
    assert "Seg=" not in written and "e1" not in written and "Gloss=laughs" in written
    assert [texts(cluster) for cluster in read(written).clusters] == [["Bo", "Sie"]]
    assert "Entity" not in write_conllu(document.replace(clusters=None, mentions=None))


def test_a_document_without_tokens_gets_sensible_ones():
    text = "# Zoë's e-mail cost $1,000.50... She left."
    document = Document(
        text, "my note", sentences=[(2, 32), (33, 42)], clusters=[[(2, 5), (33, 36)]]
    )
    assert write_conllu(document) == conllu("""
        # newdoc id = my note
        # global.Entity = GRP
        # newpar
        # sent_id = my_note-1
        # text = Zoë's e-mail cost $1,000.50...
        1 Zoë Entity=(1)|SpaceAfter=No|SpacesBefore=#\\s
        2 's
        3 e-mail
        4 cost
        5 $ SpaceAfter=No
        6 1,000.50 SpaceAfter=No
        7 ...

        # sent_id = my_note-2
        # text = She left.
        1 She Entity=(1)
        2 left SpaceAfter=No
        3 .
    """)


def test_other_scripts_are_tokenised():
    text = "हिन्दी भाषा। 我走。"
    assert [text[slice(*span)] for span in tokenise(text)] == ["हिन्दी", "भाषा", *"।我走。"]


def test_own_words_are_never_cut():
    notes = []
    document = Document("a bc", words=[(0, 1), (2, 4)], sentences=[(0, 4)], mentions=[(3, 4)])
    assert texts(read(write_conllu(document, notes.append)).mentions) == ["bc"]
    assert "moved to the word's edge" in notes[0]


@pytest.mark.parametrize("seed", range(200))
def test_random_documents_round_trip(seed):
    generator = random.Random(seed)
    pieces = ["a", "Zoë", "#", "_", "|", "\\s", "1", ".", "我", "=", "(", "-"]
    gaps = ["", "", " ", " ", "  ", "\t", "\n", "\n\n", "\r\n\r\n", "\u00a0", "\u2029", "\u200b"]
    text, atoms = generator.choice(gaps), []
    for piece in generator.choices(pieces, k=generator.randint(2, 15)):
        atoms.append((len(text), len(text) + len(piece)))
        text += piece + generator.choice(gaps)

    def units():
        edges = sorted({0, len(atoms), *generator.choices(range(len(atoms)), k=3)})
        return [(atoms[first][0], atoms[end - 1][1]) for first, end in pairwise(edges)]

    clusters = [spans for spans in (units(), units()) if len(spans) > 1]
    document = Document(text, "x", sentences=units(), edus=units(), clusters=clusters)
    notes = []
    back = read(write_conllu(document, notes.append), notes)
    assert back.only("sentences", "edus") == document.only("sentences", "edus")
    assert sorted(back.clusters) == sorted(document.clusters)
    assert not notes


def test_the_opening_tells_this_format_from_rsd_and_conll():
    def opens(text):
        return bool(re.match(OPENING, text, re.IGNORECASE))

    assert opens(conllu("1 Go go VERB VB _ 0 root _ _")) and opens(conllu("1-2 zum"))
    assert opens("# newdoc id = x\n# summary = " + "long " * 1000)
    assert not opens("1\tIt rained\t0\t_\t_\t_\t0\tROOT\t_\t_\n")
    assert not opens("1\tIt rained\t0\t_\t_\t_\t2\tcause_r\t_\t_\n")
    assert not opens("#begin document (x)\n") and not opens("# Newdoc ideas\n\n1 thing\n")


def test_gums_discourse_annotation_gives_no_layer():
    source = (GUM / "dep" / "GUM_news_cafe.conllu").read_text("utf-8")
    document = read(source.replace("\t_\n", "\tDiscourse=ROOT:1:0\n"))
    assert not document.has("edus") and not document.has("rst")


def test_a_treebank_comes_back_byte_for_byte(gum):
    for file in gum.parent / "corpora/ewt/en_ewt-ud-dev.conllu", gum / "dep/GUM_bio_byron.conllu":
        source = file.read_text("utf-8")
        assert "".join(map(write_conllu, read_conllu(source))) == source
