import torch

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.heads.coreference import CoreferenceHead
from discourse_plugins.modules.heads.head import IGNORED
from discourse_plugins.modules.mention_syntax import (
    OBJECT,
    ROLES,
    SUBJECT,
    MentionSyntax,
    pair_syntax,
    syntax_targets,
)
from discourse_plugins.structures.document import Document

TEXT = "Ana met old Bo and hugged him"
TAGS = {
    "deprel": ["nsubj", "root", "amod", "obj", "cc", "conj", "obj"],
    "head": ["+1", "0", "+1", "-2", "+1", "-4", "-1"],
}


def example(document):
    return Example(document, Words(document.text), is_gold=True)


def test_a_distance_counts_our_words_and_not_the_corpus_s_tokens():
    tags = {"deprel": ["nsubj:pass", "root"], "head": ["+1", "0"]}
    document = Document("U.S. won", words=[(0, 4), (5, 8)], word_tags=tags)
    roles, distances = syntax_targets(example(document))
    assert roles[:2].tolist() == [SUBJECT, IGNORED]
    assert distances[0] - distances[4] == 4
    assert syntax_targets(example(Document("It won"))) is None


def test_a_learnt_parse_tells_which_mentions_share_a_verb():
    torch.manual_seed(0)
    words = Words(TEXT)
    document = Document(TEXT, words=words.offsets([(n, n + 1) for n in range(7)]), word_tags=TAGS)
    targets, vectors, syntax = syntax_targets(example(document)), torch.eye(7), MentionSyntax(7, 4)
    for _ in range(40):
        syntax.zero_grad()
        syntax.loss(vectors, targets).backward()
        for weights in syntax.parameters():
            weights.data -= 0.1 * weights.grad.sign()
    band, inside = torch.tensor([[0, 0], [2, 3], [6, 6]]), torch.tensor([[1, 0], [1, 1], [1, 0]])
    mentions = syntax(vectors, band, inside)
    pairs = pair_syntax(mentions[1:, None], mentions[:1].expand(2, 1, -1), torch.ones(2, 1, 1))
    object_and_subject = pairs.view(2, 3, len(ROLES), len(ROLES))[..., OBJECT, SUBJECT]
    assert object_and_subject.round().tolist() == [[1, 1, 0], [1, 0, 1]]


def test_a_mention_of_a_partly_marked_corpus_takes_in_its_possessive_ending():
    clusters = [[(0, 3), (11, 14)]]
    document = Document("Ana's van, she's", clusters=clusters, cluster_scope="marked_entities")
    gold = CoreferenceHead(8, possessive_endings=True)._gold_spans(example(document))
    assert list(zip(*gold.entities.nonzero(), strict=True)) == [(0, 2), (5, 0)]
