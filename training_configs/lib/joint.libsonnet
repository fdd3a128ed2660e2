// Raw text in; sentences, EDUs, the tree, relations and clusters out, from one encoder.
local common = import 'common.libsonnet';
local rst = import 'rst.libsonnet';

local pronouns = [
  ['he', 'him', 'his', 'himself'],
  ['she', 'her', 'hers', 'herself'],
  ['it', 'its', 'itself'],
  ['they', 'them', 'their', 'theirs', 'themselves'],
];

function(setup, epochs=12) common.training(setup, epochs, ['+edu_f1', '+span', '+full', '+arg1_f1', '+conll']) {
  dataset_reader: common.reader(
    setup, ['rst', 'annotated_rst', 'relations', 'clusters', 'mentions', 'word_tags']
  ),
  model+: {
    type: 'joint',
    text_field_embedder: common.embedder(common.block_encoder(setup)),
    heads: {
      segmentation: { type: 'segmentation' },
      rst: rst.contextual_head,
      relations: { type: 'relations' },
      coreference: {
        type: 'coreference',
        singleton_weight: 0.5,
        pronoun_groups: pronouns,
        speakers: true,
        quotations: true,
        syntax_weight: 0.5,
        pair_weight: 0.15,
        whole_chains: true,
        decoding_candidates: 12,
        possessive_endings: true,
        paired_marks: true,
      },
      syntax: { type: 'word_tags', names: ['xpos', 'deprel', 'head'], possessives: true },
    },
    loss_weights: { segmentation: 8, rst: 1, relations: 1, coreference: 1, syntax: 1 },
  },
} + common.augmented(setup) + common.fine_tuning(setup)
