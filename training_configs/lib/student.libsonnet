// A joint model that also learns from a teacher's labels, probabilities and word vectors, by way of
// the folder `labelled`. Its one epoch has every labelled text once. Go on from its export with the
// annotated corpora alone.
local joint = import 'joint.libsonnet';

function(setup, labelled, teacher='large', teacher_dim=768) joint(setup {
  corpora+: { labelled: { path: labelled + '/documents' } },
}, epochs=1) {
  model+: {
    type: 'student',
    labelled: labelled,
    teacher: teacher,
    heads+: { teacher: { type: 'teacher_vectors', labelled: labelled, teacher_dim: teacher_dim } },
    loss_weights+: { teacher: 10 },
  },
}
