import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary

from discourse_plugins.dataset_readers.corpus import CorpusReader
from discourse_plugins.decoding import segments
from discourse_plugins.decoding.analysis import analyse
from discourse_plugins.modules.heads.rst import RstHead
from discourse_plugins.modules.node_encoders import ContextualNodeEncoder
from tests.training_tools import sample


def test_the_edu_bilstm_has_the_same_passages_in_training_and_decoding(monkeypatch):
    monkeypatch.setattr(segments, "PASSAGE_WORDS", 25)
    instance = CorpusReader().gold_instance(sample("train")[0])
    instance["text"].token_indexers = {}
    example, vocab = instance["examples"].metadata, Vocabulary.from_instances([instance])
    head, outputs = RstHead(vocab, 8, Lazy(ContextualNodeEncoder)).eval(), []
    head.node_encoder.register_forward_hook(lambda module, inputs, output: outputs.append(output))
    vectors, given = torch.randn(len(example.words), 8), example.document.only("edus", "sentences")
    head.loss(vectors, example)
    trained = outputs.copy()
    outputs.clear()
    analyse(given, example.words, [vectors.numpy()], [head.decoder(vectors, example.words, given)])
    assert len(trained) == len(outputs) > 1
    assert torch.allclose(torch.cat(trained), torch.cat(outputs), atol=1e-5)
