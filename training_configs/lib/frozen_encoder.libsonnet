// Trains only the named heads of the setup's `start_from`. The resolver still gains after the other
// heads have begun to overfit, and without the encoder's updates an epoch is cheap.
local joint = import 'joint.libsonnet';

function(setup, heads, epochs=10) joint(setup {
  lr: 5e-4,
  noise: { train_parameters: false, vector_dropout: 0.2 },
}, epochs) {
  trainer+: {
    no_grad: ['^(?!heads\\.(%s)\\.)' % std.join('|', heads)],
    optimizer+: { parameter_groups: null },
  },
}
