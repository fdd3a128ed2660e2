// The large model's last stage. It goes on from $START_FROM, the export of large.jsonnet.
local setups = import '../lib/setups.libsonnet';
local frozen_encoder = import '../lib/frozen_encoder.libsonnet';

frozen_encoder(setups.mixed { start_from: std.extVar('START_FROM') }, ['coreference', 'segmentation'])
