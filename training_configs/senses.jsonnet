// The sense of given arguments.
local pdtb = import 'lib/pdtb.libsonnet';

pdtb.senses(pdtb.setups.sample)
