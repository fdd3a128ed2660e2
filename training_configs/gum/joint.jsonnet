// The bundled model: every layer from raw text, on the deepest encoder that fits in 50 MB as int8.
local setups = import '../lib/setups.libsonnet';
local joint = import '../lib/joint.libsonnet';

joint(setups.gum { encoder: 'sentence-transformers/all-MiniLM-L12-v2' })
