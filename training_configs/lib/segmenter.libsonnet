local common = import 'common.libsonnet';

function(setup) common.training(setup, epochs=8, metric='+edu_f1') {
  dataset_reader: common.reader(setup, ['edus']),
  model+: {
    type: 'edu_segmenter',
    text_field_embedder: common.embedder(common.shaped_encoder(setup)),
  },
}
