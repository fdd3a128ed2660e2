// CorefFeats on gold clusters: the upper bound.
local setups = import 'lib/setups.libsonnet';
local rst = import 'lib/rst.libsonnet';

rst.coreffeats_gold(setups.sample)
