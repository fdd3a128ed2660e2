// DISRPT's relation classification, in any language. $DISRPT is the start of one corpus's paths,
// such as data/deu.rst.pcc/deu.rst.pcc.
local pdtb = import '../lib/pdtb.libsonnet';
local setups = import '../lib/setups.libsonnet';

local setup = pdtb.setups.of(setups.files(std.extVar('DISRPT') + '_%s.rels')) {
  language: 'mul',
  encoder: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  epochs(proposed):: 3,
};

// The embeddings and the six lowest layers are most of the weights. They stay as they were
// pretrained, which saves time and memory on a corpus of a few thousand pairs.
pdtb.senses(setup) { trainer+: { no_grad: ['\\.embeddings\\.', '\\.layer\\.[0-5]\\.'] } }
