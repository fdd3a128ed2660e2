// A short run of the student on $LAYERS layers, to compare shapes and losses. Label only a tenth of
// the texts for it. The few documents from GUM give the heads their labels.
(import 'student.jsonnet') {
  local labelled = super.data_loader.corpora.labelled,
  data_loader+: { corpora: { labelled: labelled, main: { share: 0.03 } } },
  model+: {
    imitation_weight: 1,
    text_field_embedder+: { token_embedders+: { tokens+: { layers: std.parseInt(std.extVar('LAYERS')) } } },
  },
}
