// Tagger 3: a frozen encoder, a BiLSTM and the parse tree.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.tagger_frozen(pdtb.setups.gum, tree=true)
