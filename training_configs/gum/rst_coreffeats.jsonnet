// CorefFeats: predicted clusters gate the encoder's input. The resolver is trained first.
local setups = import '../lib/setups.libsonnet';
local rst = import '../lib/rst.libsonnet';

rst.coreffeats(setups.gum)
