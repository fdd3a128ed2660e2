// The bundled model's second stage: the annotated corpora alone. It goes on from $STUDENT, the
// export of student.jsonnet.
local setups = import '../lib/setups.libsonnet';
local joint = import '../lib/joint.libsonnet';

joint(setups.mixed {
  start_from: std.extVar('STUDENT'),
  encoder_lr: 7e-5,
  lr: 3e-4,
  noise+: { train_embeddings: false },
}, epochs=2) {
  model+: {
    heads: {
      rst: { exploration: 0.7 },
      // The thresholds were chosen on dev. They do not affect what is learnt.
      relations: { threshold: 0.3, between_threshold: 0.22 },
      coreference: { candidates: 32, link_threshold: -1 },
    },
    selection_metrics: ['+edu_f1', '+span', '+full', '+all_relations_f1', '+conll'],
  },
}
