// Tagger 1: GloVe and a BiLSTM.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.tagger_glove(pdtb.setups.pdtb3)
