// PDTB relations: the models of Zhao and Webber (2021) for implicit ones inside sentences, and further ones.
local common = import 'common.libsonnet';
local rst = import 'rst.libsonnet';
local shared = import 'setups.libsonnet';

// What these models add to a setup. The values suit a small encoder and a small corpus.
local small = {
  batch_size: 16,
  // The share of the sentences with no relation that a tagger sees in an epoch.
  empty_share: 0.3,
  dropout: 0.2,
  sentence_encoder_lr: 1e-4,
  // GloVe's file. With null it is $GLOVE, and without that the embeddings start at random.
  glove: null,
  // For a corpus whose EDUs are missing or do not end where its arguments do: the clause model then
  // learns units that are cut at the arguments' edges.
  cut_at_arguments: false,
  // Further settings for the trainer of a tagger or classifier.
  trainer(fine_tuned):: {},
};

local reader(setup, type, layers) = common.reader(setup, layers) { type: type };

// A model that learns from batches of sentences or arguments, and is scored on whole documents.
local itemised(setup, type, tree, epochs, metric) = common.training(setup, epochs, metric) {
  assert std.get(setup, 'corpora', {}) == {} :
         'the setup has `corpora`, but a tagger or a sense classifier learns from one corpus. Leave it out.',
  dataset_reader: self.validation_dataset_reader { whole_documents: false },
  validation_dataset_reader:
    reader(setup, type, ['relations'] + if tree then ['parses'] else []) { trees: tree },
  model+: { dropout: setup.dropout, [if tree then 'tree_encoder']: { type: 'bilstm' } },
};

local trainer(setup, fine_tuned, clipping) = {
  grad_norm: clipping,
  optimizer+: {
    parameter_groups: if fine_tuned then [[['\\.transformer\\.'], { lr: setup.sentence_encoder_lr }]],
  },
} + setup.trainer(fine_tuned);

local tagger(setup, embedder, fine_tuned, tree, epochs) =
  itemised(setup, 'argument_tagging', tree, epochs, ['+arg1_f1', '+arg2_f1']) {
    data_loader: {
      batch_sampler: { type: 'sampled_sentences', batch_size: setup.batch_size, empty_share: setup.empty_share },
    },
    model+: {
      type: 'argument_tagger',
      text_field_embedder: common.embedder(embedder),
      [if !fine_tuned then 'encoder']: { type: 'padded_bilstm', hidden_size: 256 },
    },
    trainer+: trainer(setup, fine_tuned, clipping=1.0),
  };

{
  setups:: {
    // Adds the keys that these models need to any setup, such as `files('data/%s.jsonl')`.
    of(setup):: setup + small + { known_keys+:: std.objectFieldsAll(small) },
    // Small batches give enough updates to find some relations. As in PDTB-3,
    // the sample's arguments leave out the punctuation at their edges, which its EDUs have.
    sample: self.of(shared.sample) { batch_size: 4, cut_at_arguments: true, epochs(proposed):: 6 },
    gum: self.of(shared.gum),
    // Zhao and Webber (2021). The Penn Treebank, at $PTB, gives sentences and parse trees.
    pdtb3: self.of(shared.files('%s')) {
      data(split):: std.extVar('PDTB3') + '/' + split,
      reader: { treebank: std.extVar('PTB'), skip_mismatched: true, split: { type: 'random' } },
      encoder: 'google-bert/bert-base-uncased',
      window: 512,
      batch_size: 32,
      empty_share: 1.0,
      dropout: 0.0,
      glove: std.extVar('GLOVE'),
      cut_at_arguments: true,
      encoder_lr: 5e-5,
      epochs(proposed):: 20,
      trainer(fine_tuned):: {
        optimizer: { type: 'adam', lr: if fine_tuned then 5e-5 else 1e-3 },
        learning_rate_scheduler: null,
        validation_metric: '-loss',
        patience: 3,
      },
    },
  },

  tagger_glove(setup)::
    tagger(setup, { type: 'glove', pretrained_file: setup.glove }, fine_tuned=false, tree=false, epochs=20) {
      validation_dataset_reader+: { token_indexers: { tokens: { type: 'single_id', lowercase_tokens: true } } },
      // Words that occur once are read as the unknown word, so that its vector is trained too.
      vocabulary: { max_vocab_size: { tokens: 50000 }, min_count: { tokens: 2 } },
    },

  tagger_frozen(setup, tree=false)::
    tagger(setup, common.encoder(setup) { train_parameters: false }, fine_tuned=false, tree=tree, epochs=10),

  tagger_tuned(setup, tree=false):: tagger(setup, common.encoder(setup), fine_tuned=true, tree=tree, epochs=8),

  senses(setup, tree=false):: itemised(setup, 'relation_senses', tree, 10, '+sense_accuracy') {
    data_loader: { batch_sampler: { type: 'bucket', batch_size: setup.batch_size, sorting_keys: ['text'], padding_noise: 0.3 } },
    model+: { type: 'sense_classifier', encoder: { model_name: setup.encoder, window: setup.window } },
    trainer+: trainer(setup, fine_tuned=true, clipping=0.5),
  },

  pipeline(setup, tree=false):: self.tagger_tuned(setup, tree) {
    model+: { type: 'relation_pipeline', classifier: { config: $.senses(setup, tree) } },
  },

  // Not in the paper: several relations a sentence, arguments with gaps, and no parse tree.
  clauses(setup):: common.training(setup, 8, ['+arg1_f1', '+arg2_f1']) {
    dataset_reader: self.validation_dataset_reader { cut_at_arguments: setup.cut_at_arguments },
    validation_dataset_reader: reader(setup, 'relation_clauses', ['edus', 'relations', 'word_tags']),
    model+: {
      type: 'joint',
      text_field_embedder: common.embedder(common.shaped_encoder(setup)),
      heads: {
        segmentation: { type: 'segmentation' },
        relations: { type: 'clause_relations' },
        syntax: { type: 'word_tags', names: ['xpos', 'deprel', 'head'] },
      },
      loss_weights: { segmentation: 8, relations: 1, syntax: 1 },
      given: ['sentences'],
    },
  },

  // For a corpus that has RST trees too. Few clauses have a PDTB relation, but the tree labels every
  // clause, so learning both gives the encoder much more to learn from.
  clauses_with_rst(setup):: self.clauses(setup) {
    validation_dataset_reader+: { layers: ['rst', 'annotated_rst', 'relations', 'word_tags'] },
    model+: {
      heads+: { segmentation+: { argument_weight: 4 }, rst: rst.contextual_head { exploration: 0 } },
      loss_weights+: { relations: 2 },
    },
    trainer+: { num_epochs: setup.epochs(10) },
  },

  // A whole PDTB parser, from raw text: explicit relations too, and those between sentences.
  all_relations(setup):: self.clauses(setup) {
    validation_dataset_reader+: { subset: 'all' },
    model+: { heads+: { relations: { type: 'relations' } }, given: [] },
    trainer+: { validation_metric: '+all_relations_f1' },
  },

  // The same for a corpus that has RST trees too, which it also learns and writes.
  all_relations_with_rst(setup):: self.all_relations(setup) {
    validation_dataset_reader+: { layers: ['rst', 'annotated_rst', 'relations', 'word_tags'] },
    model+: { heads+: { rst: rst.contextual_head } },
    trainer+: { num_epochs: setup.epochs(12) },
  },
}
