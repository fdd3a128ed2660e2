// Past the paper: EDUs in context, and training on the parser's own mistakes.
local setups = import 'lib/setups.libsonnet';
local rst = import 'lib/rst.libsonnet';

rst.contextual(setups.sample)
