// Tagger 5 and the sense classifier, which is trained first. Both need parse trees.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.pipeline(pdtb.setups.pdtb3, tree=true)
