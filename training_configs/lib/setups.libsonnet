// A setup says where the data is, which encoder reads it and how fast it learns.
// Every model in this folder is a function of a setup, and `setup { window: 128 }` changes one.
local options = import 'options.libsonnet';
local spelling = import 'spelling.libsonnet';

local keys = options {
  encoder: 'sentence-transformers/all-MiniLM-L6-v2',
  lowercase: null,
  // An exported model to go on training, in place of `encoder`: its folder, 'bundled' or 'large'.
  start_from: null,
  // With `start_from`, null stands for that model's own window or language.
  local is_new = self.start_from == null,
  window: if is_new then 256 else null,
  language: if is_new then super.language else null,
  encoder_lr: if is_new then 2e-4 else 3e-5,
  lr: if is_new then 1e-3 else 3e-4,
  // Settings of the embedder that keep it from learning a small corpus by heart.
  noise: { piece_dropout: 0.05, window_jitter: 0.3 },
  // The path of a split, and further settings for the reader.
  data(split):: error 'the setup names no data',
  reader: {},
  // A model proposes its number of epochs, and a setup may overrule it.
  epochs(proposed):: proposed,
  // Where the parser's resolver learns. On the parser's own documents, it is cross-fitted.
  coref_setup:: self,
  cross_fit: true,
};
// `allennlp train` prints an error that starts with "the setup" on one line, without Jsonnet's trace.
local checks = {
  assert std.isFunction(self.epochs) :
         'the setup has a value for `epochs`, which is a function. Write `epochs(proposed):: %s`.' % [self.epochs],
  assert self.language == null || std.length(std.split(std.strReplace(self.language, '_', '-'), '-')[0]) <= 3 :
         "the setup has the language '%s', which is not a code. Use one such as 'en' or 'pt-BR'." % self.language,
  assert self.start_from == null || self.encoder_layers == null :
         'the setup has `encoder_layers`, but the model in `start_from` keeps all its layers. Leave it out.',
  assert std.all(std.map(std.isObject, std.objectValues(self.corpora))) :
         "the setup has a corpus that is not an object. Write `corpora: { name: { path: 'folder' } }`.",
};
local defaults = keys + checks + spelling + { known_keys:: std.objectFieldsAll(keys) };

{
  // Any folder with train, dev and test in it: `files('data/%s.jsonl')`, `files('corpus/%s')`.
  files(pattern):: defaults {
    data(split)::
      assert std.findSubstr('%', pattern) != [] :
             "the setup has no %s in its path to stand for train, dev and test. Write `files('corpus/%s')`.";
      pattern % split,
  },

  // Small enough to show that a config runs, and too small to teach it much.
  sample: self.files('fixtures/sample/%s.jsonl') { epochs(proposed):: 3 },

  gum: defaults {
    data(split):: std.extVar('GUM') + '/' + split,
    augmentation: { tokenise: 0.12, hide_blocks: 0.5, name_speakers: 0.7 },
  },

  // GUM with further coreference, and EWT's sentences and syntax. An epoch has all of GUM, and about
  // two thirds as many words of the others. Short texts come several to an update.
  mixed: self.gum {
    corpora: {
      litbank: { path: std.extVar('LITBANK') + '/train', share: 0.04 },
      // Only three of a passage's mentions are marked, so its loss is small.
      gap: { path: std.extVar('GAP') + '/train', share: 0.12, batch_size: 12, weight: 3 },
      ewt: { path: std.extVar('EWT') + '/train', share: 0.1, batch_size: 2 },
      generated: { path: 'generated:6000', share: 0.2, batch_size: 12 },
    },
  },

  // Guz and Carenini (2020). SpanBERT is cased, but its folder does not say so.
  local spanbert = defaults {
    encoder: 'SpanBERT/spanbert-base-cased',
    lowercase: false,
    window: 384,
    encoder_lr: 1e-5,
    lr: 2e-4,
    noise: {},
    epochs(proposed):: 20,
  },
  ontonotes: spanbert { data(split):: std.extVar('ONTONOTES') + '/' + split },
  rst_dt: spanbert {
    data(split):: std.extVar('RST_DT') + '/' + split,
    coref_setup:: $.ontonotes,
    cross_fit: false,
  },
}
