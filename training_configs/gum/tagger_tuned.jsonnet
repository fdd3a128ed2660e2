// Tagger 4: a fine-tuned encoder.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.tagger_tuned(pdtb.setups.gum)
