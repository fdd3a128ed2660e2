// The last stage of both shipped models: the coreference head alone goes on learning, from the export
// in $START_FROM. It needs more epochs than the other heads can have without overfitting.
local setups = import '../lib/setups.libsonnet';
local joint = import '../lib/joint.libsonnet';

joint(setups.mixed {
  start_from: std.extVar('START_FROM'),
  lr: 5e-4,
  noise: { train_parameters: false, vector_dropout: 0.2 },
  // EWT has no coreference.
  corpora+: { ewt:: null },
}, epochs=10) {
  model+: {
    // The threshold was chosen on dev. It does not affect what is learnt.
    heads: { coreference: { candidates: 32, link_threshold: -0.25 } },
    selection_metrics: ['+conll'],
  },
  trainer+: { no_grad: ['^(?!heads\\.coreference\\.)'], optimizer+: { parameter_groups: null } },
}
