local common = import 'common.libsonnet';

function(setup) common.training(setup, epochs=12, metric='+conll') {
  dataset_reader: common.reader(setup, ['clusters', 'mentions']),
  model+: {
    type: 'coreference_resolver',
    text_field_embedder: common.embedder(common.encoder(setup) + common.regularised),
    head: { type: 'coreference', singleton_weight: 0.5 },
  },
}
