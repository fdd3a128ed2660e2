// German: the Potsdam Commentary Corpus. `benchmarks/pcc_splits.py` makes the folder $PCC.
local setups = import '../lib/setups.libsonnet';
local trees = import '../lib/trees.libsonnet';

local setup = setups.files(std.extVar('PCC') + '/%s.jsonl') {
  language: 'de',
  encoder: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  encoder_lr: 1.5e-4,
  noise+: { piece_dropout: 0.12 },
};

trees(setup, epochs=18) {
  // This encoder knows little of German syntax, and 2,400 EDUs are too few to teach it. So it also
  // learns the tags of automatic parses, which are never its input.
  dataset_reader+: { layers+: ['word_tags'] },
  model+: {
    heads+: { syntax: { type: 'word_tags', names: ['xpos', 'deprel', 'head'] } },
    loss_weights+: { syntax: 8 },
    // The embeddings of the 250,000 wordpieces are frozen. They are most of the weights, so updating
    // them is slow, and a small corpus uses few of them.
    text_field_embedder+: { token_embedders+: { tokens+: { train_embeddings: false } } },
  },
}
