// CorefFeats: predicted clusters gate the encoder's input. The resolver is trained first.
local setups = import 'setups.libsonnet';
local rst = import '../lib/rst.libsonnet';

rst.coreffeats(setups.rst_dt)
