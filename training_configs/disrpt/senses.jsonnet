// DISRPT's relation classification, in any language. $DISRPT is the start of one corpus's paths,
// such as data/deu.rst.pcc/deu.rst.pcc.
local pdtb = import '../lib/pdtb.libsonnet';
local setups = import '../lib/setups.libsonnet';

local setup = pdtb.setups.of(setups.files(std.extVar('DISRPT') + '_%s.rels')) {
  language: 'mul',
  encoder: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  epochs(proposed):: 3,
};

// The 250,000 wordpieces are most of the weights, and a small corpus has few of them.
pdtb.senses(setup) { trainer+: { no_grad: ['word_embeddings'] } }
