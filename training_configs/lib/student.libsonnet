// A joint model that also learns from a teacher's labels and word vectors, in the folder `labelled`.
// Its one epoch has every labelled text once. Go on from its export with the annotated corpora alone.
local joint = import 'joint.libsonnet';

function(setup, labelled, teacher_dim=768) joint(setup {
  corpora+: { labelled: { path: labelled + '/documents' } },
}, epochs=1) {
  model+: {
    heads+: { teacher: { type: 'teacher_vectors', labelled: labelled, teacher_dim: teacher_dim } },
    loss_weights+: { teacher: 10 },
  },
}
