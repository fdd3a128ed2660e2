// NoCoref: the parser alone.
local setups = import 'lib/setups.libsonnet';
local rst = import 'lib/rst.libsonnet';

rst.nocoref(setups.sample)
