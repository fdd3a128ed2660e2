// The parts that every model on the windowed embedder shares.
local options = import 'options.libsonnet';
local option(setup, key) = if key in setup then setup[key] else options[key];
local start_from(setup) = std.get(setup, 'start_from');

{
  local corpus_reader(setup) =
    if start_from(setup) == null
    then { type: 'discourse_corpus', language: option(setup, 'language') }
    else { type: 'fine_tuning_corpus', start_from: setup.start_from, language: std.get(setup, 'language') },

  reader(setup, layers, cut_at_edus=false):: corpus_reader(setup) {
    layers: layers,
    [if start_from(setup) == null then 'token_indexers']: {
      tokens: {
        type: 'windowed_wordpieces',
        model_name: setup.encoder,
        lowercase: setup.lowercase,
        cut_at_edus: cut_at_edus,
      },
    },
  } + setup.reader,

  encoder(setup):: {
    type: 'windowed_transformer',
    model_name: setup.encoder,
    window: setup.window,
    [if option(setup, 'encoder_layers') != null then 'layers']: setup.encoder_layers,
  },

  // Word shapes show capitals and gaps, which an uncased encoder cannot see.
  shaped_encoder(setup):: self.encoder(setup) + setup.noise + { word_shapes: option(setup, 'word_shapes') },

  // Block roles show headings, items and turns too.
  block_encoder(setup):: self.shaped_encoder(setup) + { block_roles: self.word_shapes },

  // Added to a config, this trains it on the forms of text that the setup's `augmentation` draws.
  augmented(setup):: if option(setup, 'augmentation') == null then {} else {
    dataset_reader+: { layers+: ['blocks'] },
    data_loader: $.mixture(options + setup, self.dataset_reader) + { augmentation: setup.augmentation },
  },

  embedder(token_embedder):: { token_embedders: { tokens: token_embedder } },

  // A further corpus is read with none of the main reader's own settings, such as its `classes`.
  mixture(setup, main_reader):: {
    type: 'corpus_mixture',
    batch_size: 1,
    corpora: {
      [name]: setup.corpora[name] + if name == 'main' then {} else {
        reader: corpus_reader(setup) { layers: main_reader.layers }
                + std.get(setup.corpora[name], 'reader', {}),
      }
      for name in std.objectFields(setup.corpora)
    },
  },

  // Added to the config of a `joint` model, this makes it start from the setup's `start_from`.
  // The config's heads become defaults, for layers that the exported model lacks.
  fine_tuning(setup):: if start_from(setup) == null then {} else {
    local metrics = super.trainer.validation_metric,
    model+: {
      type: 'fine_tuned',
      start_from: setup.start_from,
      language: std.get(setup, 'language'),
      text_field_embedder: $.embedder(
        { type: 'windowed_transformer', [if setup.window != null then 'window']: setup.window } + setup.noise
      ),
      default_heads: super.heads,
      heads: {},
      selection_metrics: metrics,
    },
    trainer+: { validation_metric: '+selection_score' },
  },

  // One document an update. `metric` picks the best epoch.
  training(setup, epochs, metric):: {
    assert start_from(setup) == null || self.model.type == 'fine_tuned' :
           'the setup has `start_from`, which this model does not take. Use joint.libsonnet or trees.libsonnet.',
    train_data_path: setup.data('train'),
    validation_data_path: setup.data('dev'),
    test_data_path: setup.data('test'),
    datasets_for_vocab_creation: ['train'],
    local config = self,
    data_loader:
      if option(setup, 'stream') || std.length(option(setup, 'corpora')) > 0
      then $.mixture(options + setup, config.dataset_reader)
      else { batch_size: 1, shuffle: true },
    validation_data_loader: { batch_size: 1 },
    trainer: {
      num_epochs: setup.epochs(epochs),
      validation_metric: metric,
      grad_norm: 1.0,
      optimizer: {
        type: 'fused_adamw',
        lr: setup.lr,
        weight_decay: 0.01,
        parameter_groups: [[['\\.transformer\\.'], { lr: setup.encoder_lr }]],
      },
      // A linear rise over the first tenth of the updates, then a linear fall.
      learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.1, ratio: 100 },
      checkpointer: {
        type: 'atomic',
        keep_most_recent_by_count: 1,
        [if option(setup, 'checkpoint_minutes') != null then 'save_every_num_seconds']: 60 * option(setup, 'checkpoint_minutes'),
        [if option(setup, 'checkpoint_steps') != null then 'save_every_num_batches']: option(setup, 'checkpoint_steps'),
      },
      run_confidence_checks: false,
    },
    evaluation: { batch_serializer: { type: 'documents' } },
    // With these inside, an archive needs no hub and no other file.
    include_in_archive: ['encoders', 'attached'],
    model: { format_version: 2, language: option(setup, 'language') },
  },
}
