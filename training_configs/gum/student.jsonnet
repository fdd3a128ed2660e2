// The bundled model's first stage: one pass over the texts that the large model labelled, which are
// in the folder $LABELLED. bundled.jsonnet goes on from its export.
local setups = import '../lib/setups.libsonnet';
local student = import '../lib/student.libsonnet';

student(setups.mixed {
  encoder: 'sentence-transformers/all-MiniLM-L12-v2',
  // Two layers fewer pay for the time that the relations' head takes.
  encoder_layers: 10,
  // No text is seen twice, so none can be learnt by heart.
  noise: { window_jitter: 0.3, train_embeddings: false },
  // A little annotated text gives the heads their labels, and teaches what the teacher leaves out.
  corpora+: {
    litbank+: { share: 0.001 },
    gap+: { share: 0.008 },
    ewt+: { share: 0.004 },
    generated+: { share: 0.03 },
  },
  checkpoint_minutes: 15,
}, std.extVar('LABELLED')) {
  model+: {
    // At full weight, the teacher's probabilities help coreference but cost explicit relations.
    imitation_weight: 0.5,
    // Fewer sampled parses and candidates make the pass faster.
    heads+: { rst+: { exploration: 0.4 }, coreference+: { candidates: 16 } },
  },
}
