// The sense of given arguments, with the sentence's parse tree.
local pdtb = import 'lib/pdtb.libsonnet';

pdtb.senses(pdtb.setups.sample, tree=true)
