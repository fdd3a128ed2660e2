// Tagger 2: a frozen encoder and a BiLSTM.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.tagger_frozen(pdtb.setups.pdtb3)
