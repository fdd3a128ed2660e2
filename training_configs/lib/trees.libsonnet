// For a corpus that has RST trees and nothing else: a segmenter and a parser on one encoder.
local common = import 'common.libsonnet';
local rst = import 'rst.libsonnet';

function(setup, epochs=12) common.training(setup, epochs, ['+edu_f1', '+span', '+full']) {
  dataset_reader: common.reader(setup, ['rst', 'annotated_rst']),
  model+: {
    type: 'joint',
    text_field_embedder: common.embedder(common.block_encoder(setup)),
    heads: { segmentation: { type: 'segmentation' }, rst: rst.contextual_head },
    loss_weights: { segmentation: 8, rst: 1 },
  },
} + common.augmented(setup) + common.fine_tuning(setup)
