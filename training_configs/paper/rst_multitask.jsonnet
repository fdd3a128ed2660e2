// MultiTask: the parser shares the resolver's encoder. The resolver is trained first.
local setups = import 'setups.libsonnet';
local rst = import '../lib/rst.libsonnet';

rst.multitask(setups.rst_dt)
