// Tagger 4 and the sense classifier, which is trained first. It needs no parse tree.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.pipeline(pdtb.setups.gum)
