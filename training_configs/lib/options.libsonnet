// The keys that a setup may leave out, even one that is not built on those of setups.libsonnet.
{
  // The code of the texts' language.
  language: 'en',
  // Further corpora to train on, by name: `{ path, share, weight, reader }`. The one in `data` is
  // called `main`.
  corpora: {},
  // Read JSON Lines from disk as they are needed, as a setup with `corpora` always does.
  stream: false,
  // How often to save a checkpoint, beside the one at the end of each epoch.
  checkpoint_minutes: null,
  checkpoint_steps: null,
  // Keep only this many of the encoder's lowest layers.
  encoder_layers: null,
  // Whether the models that can see each word's capitals and the gap before it do.
  word_shapes: true,
  // How often the joint model and trees.libsonnet see a document tokenised, without its blocks, or
  // with its speakers' names: `{ tokenise, hide_blocks, name_speakers }`, each a share.
  augmentation: null,
}
