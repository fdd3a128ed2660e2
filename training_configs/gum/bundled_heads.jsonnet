// The bundled model's last stage. It goes on from $START_FROM, the export of bundled.jsonnet.
local setups = import '../lib/setups.libsonnet';
local frozen_encoder = import '../lib/frozen_encoder.libsonnet';

// EWT has no coreference.
frozen_encoder(setups.mixed { start_from: std.extVar('START_FROM'), corpora+: { ewt:: null } }, ['coreference']) {
  // The threshold was chosen on dev. It does not affect what is learnt.
  model+: { heads: { coreference: { link_threshold: -0.25 } } },
}
