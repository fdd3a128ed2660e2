// The three parsers of Guz and Carenini (2020), and two further ones.
local common = import 'common.libsonnet';
local coref = import 'coref.libsonnet';

local encoder(setup) = common.encoder(setup) + setup.noise;
local gated(setup) = common.embedder({ type: 'coref_gate', embedder: encoder(setup) });
local predicted(setup) = { resolver: { config: coref(setup.coref_setup) }, cross_fit: setup.cross_fit };

{
  nocoref(setup):: common.training(setup, epochs=6, metric=['+span', '+full']) {
    dataset_reader: common.reader(setup, ['rst'], cut_at_edus=true),
    model+: {
      type: 'transition_rst_parser',
      text_field_embedder: common.embedder(encoder(setup)),
    },
  },

  coreffeats(setup):: self.nocoref(setup) {
    model+: { text_field_embedder: gated(setup), clusters: predicted(setup) },
  },

  // CorefFeats with gold clusters, which shows the most that coreference could help.
  coreffeats_gold(setup):: self.nocoref(setup) {
    dataset_reader+: { layers: ['rst', 'clusters'] },
    model+: { text_field_embedder: gated(setup), gold_clusters: true },
  },

  multitask(setup, parsing_share=0.9)::
    local parser = self.nocoref(setup), resolver = coref(setup.coref_setup);
    parser {
      assert std.get(setup, 'corpora', {}) == {} :
             'the setup has `corpora`, but each task of MultiTask learns from one corpus. Leave it out.',
      dataset_reader: {
        type: 'multitask',
        readers: { rst: parser.dataset_reader, coreference: resolver.dataset_reader },
      },
      train_data_path: { rst: parser.train_data_path, coreference: resolver.train_data_path },
      data_loader: {
        type: 'multitask',
        scheduler: {
          type: 'task_probabilities',
          probabilities: { rst: parsing_share, coreference: 1 - parsing_share },
        },
      },
      validation_dataset_reader: parser.dataset_reader,
      model+: {
        // The embedder starts from the resolver's weights, so the two must be configured alike.
        text_field_embedder: common.embedder(common.shaped_encoder(setup)),
        head: { type: 'gated_rst' },
        clusters: predicted(setup),
        share_resolver: true,
      },
    },

  // Not in the paper: richer nodes, and training on the parser's own mistakes.
  contextual_head:: {
    type: 'rst',
    node_encoder: { type: 'edus_in_context' },
    hidden_size: 256,
    size_features: true,
    fine_label_weight: 0.5,
    exploration: 0.7,
  },
  contextual(setup):: self.nocoref(setup) {
    dataset_reader+: { layers: ['rst', 'annotated_rst'] },
    model+: {
      text_field_embedder: common.embedder(common.shaped_encoder(setup)),
      head: $.contextual_head,
    },
    trainer+: { num_epochs: setup.epochs(15) },
  },
}
