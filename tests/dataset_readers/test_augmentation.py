import random
from collections import Counter

import pytest
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary

from discourse_plugins.dataset_readers.augmentation import Augmentation, Form, in_form
from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.dataset_readers.mixture import MixtureLoader
from discourse_plugins.formats.corpora.gum import LAYERS, read_gum
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.modules.wordpiece_indexer import WordpieceIndexer
from discourse_plugins.structures.block import Block
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from tests.training_tools import ROOT

GUM = str(ROOT / "fixtures" / "gum" / "all")
TEXT = "I lost my key.\n\nIt was old.\n\nBut I found it.\n\nThanks.\n\nFine."


def at(piece, after=""):
    start = TEXT.index(after + piece) + len(after)
    return start, start + len(piece)


def texts(spans):
    return [span.text for span in spans]


@pytest.fixture
def dialogue():
    lines = [at(line) for line in TEXT.split("\n\n")]
    speakers = ["MayaLin", "MayaLin", "10_96", "MayaLin", "10_96"]
    return Document(
        TEXT,
        blocks=[Block("turn", *each) for each in zip(lines, [None] * 5, speakers, strict=True)],
        sentences=lines,
        edus=lines,
        clusters=[[at("I"), at("my")], [at("my key"), at("It"), at("it")]],
        mentions=[at("I"), at("I", after="But ")],
        relations=[Relation("Explicit", (lines[0],), (at("I found it"),), connective=(at("But"),))],
    )


def test_a_name_is_written_where_the_speaker_changes(dialogue):
    named = in_form(dialogue, Form.WITH_SPEAKER_NAMES)
    assert texts(named.edus) == named.text.split("\n\n")
    assert texts(named.sentences) == [
        "Maya Lin: I lost my key.",
        "It was old.",
        "Speaker 2: But I found it.",
        "Maya Lin: Thanks.",
        "Speaker 2: Fine.",
    ]
    assert [texts(cluster) for cluster in named.clusters] == [
        ["Maya Lin", "I", "my", "Maya Lin"],
        ["my key", "It", "it"],
        ["Speaker 2", "Speaker 2"],
    ]
    assert texts(named.mentions) == ["Maya Lin", "I", "Speaker 2", "I", "Maya Lin", "Speaker 2"]
    (relation,) = named.relations
    assert texts([*relation.connective, *relation.arg2]) == ["But", "I found it"]


def test_named_turns_have_the_blocks_that_the_runtime_finds_in_their_text(dialogue):
    named = in_form(dialogue, Form.WITH_SPEAKER_NAMES)
    assert Prose(Document(named.text)).document.blocks == named.blocks
    assert in_form(named, Form.WITH_SPEAKER_NAMES) == named


def test_hidden_blocks_leave_the_rest_as_it_was(dialogue):
    assert in_form(dialogue, Form.WITHOUT_BLOCKS) == dialogue.replace(blocks=None)
    assert in_form(dialogue, Form.WITH_BLOCKS) == dialogue


def test_tokenised_text_has_one_space_between_tokens_and_keeps_every_layer():
    def squeezed(document):
        arguments = [span for each in document.relations for span in (*each.arg1, *each.arg2)]
        mentions = [span for cluster in document.clusters for span in cluster]
        spans = *document.sentences, *document.edus, *arguments, *mentions
        return ["".join(span.text.split()) for span in spans]

    for document in read_gum(GUM, layers=[*LAYERS, "blocks"]):
        tokenised = in_form(document, Form.TOKENISED)
        assert tokenised.text == " ".join(texts(document.words)) != document.text
        assert squeezed(tokenised) == squeezed(document)
        assert tokenised.rst == document.rst
        assert not tokenised.has("blocks")


def test_a_markdown_document_is_learnt_from_the_prose_that_the_runtime_reads():
    text = "# Trip\n\n- We *left* early"
    gold = Document(text, markup="markdown", edus=[(0, 6), (8, len(text))])
    learnt = CorpusReader().gold_instance(gold)["examples"].metadata.document
    read = Prose(gold.only("markup")).document
    assert (learnt.text, learnt.blocks) == (read.text, read.blocks)
    assert texts(learnt.edus) == ["Trip", "We left early"]


@pytest.mark.parametrize("give_blocks", [False, True])
def test_a_model_is_scored_with_a_corpus_s_blocks_only_if_asked(give_blocks):
    reader = CorpusReader(layers=["rst", "blocks"], give_blocks=give_blocks)
    for instance in reader.read(GUM):
        assert instance["examples"].metadata.document.has("blocks") == give_blocks


def test_forms_are_drawn_in_their_shares():
    augmentation, generator = Augmentation(0.2, 0.5, 0.75), random.Random(0)
    drawn = Counter(augmentation.draw(generator) for _ in range(4000))
    shares = [drawn[form] / 4000 for form in Form]
    assert shares == pytest.approx([0.1, 0.3, 0.4, 0.2], abs=0.03)
    with pytest.raises(ConfigurationError, match="tokenise must be a share from 0 to 1, not 30"):
        Augmentation(tokenise=30)


def test_each_epoch_draws_a_document_s_form_anew(tiny_encoder):
    random.seed(0)
    reader = CorpusReader({"tokens": WordpieceIndexer(tiny_encoder)}, layers=["rst", "blocks"])
    loader = MixtureLoader(reader, GUM, augmentation=Augmentation(0.3, 0.5))
    loader.index_with(Vocabulary())
    shown = [batch["examples"][0].document for _ in range(20) for batch in loader]
    forms = {(d.has("blocks"), "could n't" in d.text) for d in shown if d.id == "GUM_news_cafe"}
    assert forms == {(True, False), (False, False), (False, True)}
