// Tagger 1: GloVe and a BiLSTM. Without $GLOVE, the embeddings start at random.
local pdtb = import 'lib/pdtb.libsonnet';

pdtb.tagger_glove(pdtb.setups.sample)
