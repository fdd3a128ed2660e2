"""Which corpora each head learns from, and which head gives each layer."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary

from discourse_plugins.dataset_readers.example import LAYER_LABELS, corpus_namespace
from discourse_plugins.errors import ModelError
from discourse_plugins.modules.heads.head import DocumentHead, vocabulary_labels


def corpora_vocabulary(vocab: Vocabulary, corpora: Sequence[str]) -> Vocabulary:
    """The vocabulary that these corpora would have made by themselves."""
    namespaces = sorted(vocab.get_namespaces())
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    for corpus in corpora:
        if corpus_namespace(corpus, LAYER_LABELS) not in namespaces:
            raise ConfigurationError(
                f"head_corpora names {corpus!r}, which is none of the data loader's corpora"
            )
        prefix = corpus_namespace(corpus, "")
        for namespace in (each for each in namespaces if each.startswith(prefix)):
            labels[namespace.removeprefix(prefix)].update(vocabulary_labels(vocab, namespace))
    return Vocabulary(tokens_to_add={namespace: list(own) for namespace, own in labels.items()})


def check_corpora(
    vocab: Vocabulary, heads: Mapping[str, DocumentHead], head_corpora: Mapping[str, Sequence[str]]
) -> None:
    """Refuse a corpus from which no head would learn, such as texts that were never labelled."""
    suffix = corpus_namespace("", LAYER_LABELS)
    for namespace in sorted(each for each in vocab.get_namespaces() if each.endswith(suffix)):
        corpus, layers = namespace.removesuffix(suffix), set(vocabulary_labels(vocab, namespace))
        learners = (heads[name] for name in heads if corpus in head_corpora.get(name, [corpus]))
        if not any(h.target_layers is None or layers & {*h.target_layers} for h in learners):
            raise ModelError(
                f"no head would learn from the corpus {corpus!r}",
                remedy="Check that it has one of the model's layers, and that `head_corpora` "
                "does not hide it from that layer's head.",
            )


def output_heads(
    heads: Mapping[str, DocumentHead], outputs: Mapping[str, str], is_trained: bool
) -> dict[str, DocumentHead]:
    """The head that gives each layer. Where several could, `outputs` must name one."""
    candidates = defaultdict(list)
    for name, head in heads.items():
        if head.layer:
            candidates[head.layer].append(name)
    for layer, name in outputs.items():
        if name not in candidates.get(layer, ()):
            raise ConfigurationError(f"outputs names {name!r}, which is no head of {layer!r}")
    chosen: dict[str, DocumentHead] = {}
    providers: dict[str, str] = {}
    for layer, names in candidates.items():
        # Archives of version 1 have no `outputs`. They used the last head, and still do.
        if len(names) > 1 and layer not in outputs and not is_trained:
            raise ConfigurationError(
                f"the heads {' and '.join(names)} each predict {layer}: say which is the output, "
                f"as in `outputs: {{ {layer}: '{names[0]}' }}`"
            )
        name = outputs.get(layer, names[-1])
        chosen[layer] = head = heads[name]
        assert head.decoder_class
        for provided in head.decoder_class.provides:
            if providers.setdefault(provided, name) != name:
                raise ConfigurationError(
                    f"the heads {providers[provided]} and {name} would both give {provided}"
                )
    return chosen
