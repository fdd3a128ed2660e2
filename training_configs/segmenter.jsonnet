// The sentence and EDU segmenter, which can be attached to any parser.
local setups = import 'lib/setups.libsonnet';
local segmenter = import 'lib/segmenter.libsonnet';

segmenter(setups.sample)
