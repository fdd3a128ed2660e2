// Every layer from raw text, on one encoder.
local setups = import 'lib/setups.libsonnet';
local joint = import 'lib/joint.libsonnet';

joint(setups.sample)
