// Every PDTB relation and the tree on MiniLM-L6, from one pass over GUM and the texts that the large
// model labelled, which are in the folder $LABELLED.
local setups = import '../lib/setups.libsonnet';
local student = import '../lib/student.libsonnet';

student(setups.gum { noise: { window_jitter: 0.3, train_embeddings: false } }, std.extVar('LABELLED')) {
  model+: {
    // The teacher's probabilities cost explicit relations.
    imitation_weight: 0,
    heads+: { rst+: { exploration: 0.4 }, coreference:: null, syntax:: null },
    loss_weights+: { relations: 2, coreference:: null, syntax:: null },
  },
  trainer+: { validation_metric: ['+full', '+all_relations_f1'] },
}
