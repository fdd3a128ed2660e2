// German: the Potsdam Commentary Corpus. `benchmarks/pcc_splits.py` makes the folder $PCC.
local setups = import '../lib/setups.libsonnet';
local trees = import '../lib/trees.libsonnet';

local setup = setups.files(std.extVar('PCC') + '/%s.jsonl') {
  language: 'de',
  encoder: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
};

// The embeddings of the 250,000 wordpieces are frozen. They are most of the weights, so updating them
// is slow, and a small corpus uses few of them.
trees(setup) { model+: { text_field_embedder+: { token_embedders+: { tokens+: { train_embeddings: false } } } } }
