// NoCoref: the parser alone.
local setups = import 'setups.libsonnet';
local rst = import '../lib/rst.libsonnet';

rst.nocoref(setups.rst_dt)
