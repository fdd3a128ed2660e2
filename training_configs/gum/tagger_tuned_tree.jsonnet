// Tagger 5: a fine-tuned encoder and the parse tree.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.tagger_tuned(pdtb.setups.gum, tree=true)
