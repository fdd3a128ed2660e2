local common = import 'common.libsonnet';

function(setup) common.training(setup, epochs=6, metric='+conll') {
  dataset_reader: common.reader(setup, ['clusters', 'mentions']),
  model+: {
    type: 'coreference_resolver',
    text_field_embedder: common.embedder(common.shaped_encoder(setup)),
    head: { type: 'coreference', singleton_weight: 0.5 },
  },
}
