"""A tiny random encoder of each supported family, with a tokenizer of the family's own kind."""

import json

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

from tests.training_tools import sample

SQUARE = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "mask": "[MASK]"}
ANGLED = {"cls": "<s>", "pad": "<pad>", "sep": "</s>", "unk": "<unk>", "mask": "<mask>"}
POSITIONS = 64
# RoBERTa, XLM-R and MPNet have two rows that no position uses.
OFFSET = {"max_position_embeddings": POSITIONS + 2}
RELATIVE = {
    "relative_attention": True,
    "position_biased_input": False,
    "pos_att_type": ["p2c", "c2p"],
    "position_buckets": 16,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "conv_kernel_size": 3,
}
LOCAL = {"local_attention": 8, "num_hidden_layers": 2, "pad_token_id": 0}
# Each model type, with its tokenizer's kind and class, its special tokens and its own settings.
FAMILIES = {
    "bert": ("wordpiece", "Bert", SQUARE, {}),
    "roberta": ("bytes", "Roberta", ANGLED, OFFSET | {"type_vocab_size": 1}),
    "xlm-roberta": ("unigram", "XLMRoberta", ANGLED, OFFSET | {"type_vocab_size": 1}),
    "distilbert": ("wordpiece", "DistilBert", SQUARE, {"hidden_dim": 32}),
    "mpnet": ("wordpiece", "MPNet", ANGLED, OFFSET),
    "electra": ("wordpiece", "Electra", SQUARE, {"embedding_size": 8}),
    "deberta-v2": ("unigram", "DebertaV2", SQUARE, RELATIVE),
    "modernbert": ("bytes", "PreTrained", SQUARE, LOCAL),
}


def write_encoder(family, folder):
    kind, name, special, settings = FAMILIES[family]
    folder.mkdir(parents=True)
    trained_tokenizer(kind, special).save(str(folder / "tokenizer.json"))
    tokens = {f"{role}_token": token for role, token in special.items()}
    tokenizer_config = {"tokenizer_class": f"{name}TokenizerFast", **tokens}
    (folder / "tokenizer_config.json").write_text(json.dumps(tokenizer_config))
    sizes = {
        "vocab_size": len(transformers.AutoTokenizer.from_pretrained(folder)),
        "hidden_size": 16,
        "intermediate_size": 32,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "max_position_embeddings": POSITIONS,
        # With the usual small weights attention is almost even, and a fault in it would not show.
        "initializer_range": 0.2,
    }
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, **sizes | settings)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def trained_tokenizer(kind, special):
    options = {"vocab_size": 400, "special_tokens": list(special.values()), "show_progress": False}
    if kind == "wordpiece":
        tokenizer = Tokenizer(models.WordPiece(unk_token=special["unk"]))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(**options)
    elif kind == "bytes":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.post_processor = processors.ByteLevel(trim_offsets=True)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(initial_alphabet=alphabet, **options)
    else:
        tokenizer = Tokenizer(models.Unigram())
        tokenizer.normalizer = normalizers.NFKC()
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        trainer = trainers.UnigramTrainer(unk_token=special["unk"], **options)
    tokenizer.train_from_iterator([document.text for document in sample("train")], trainer)
    return tokenizer
