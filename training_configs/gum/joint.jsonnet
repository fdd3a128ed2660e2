// Every layer from raw text, learnt from GUM alone.
local setups = import '../lib/setups.libsonnet';
local joint = import '../lib/joint.libsonnet';

joint(setups.gum { encoder: 'sentence-transformers/all-MiniLM-L12-v2' })
