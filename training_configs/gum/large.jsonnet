// The large model: every layer from raw text, on a base-size encoder and all the annotated corpora.
local setups = import '../lib/setups.libsonnet';
local joint = import '../lib/joint.libsonnet';

joint(setups.mixed {
  encoder: 'FacebookAI/roberta-base',
  window: 384,
  encoder_lr: 7e-5,
  // The corpora use few of the wordpieces. Frozen, those stay comparable with all the others.
  noise+: { train_embeddings: false },
  checkpoint_minutes: 30,
}, epochs=7) {
  // These thresholds were chosen on dev. They do not affect what is learnt.
  model+: {
    heads+: {
      relations+: { threshold: 0.4, between_threshold: 0.3 },
      coreference+: { link_threshold: -0.5 },
    },
  },
  trainer+: { validation_metric: ['+edu_f1', '+span', '+full', '+all_relations_f1', '+conll'] },
}
