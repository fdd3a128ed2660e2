// Every PDTB relation from raw text: explicit and implicit, inside sentences and between them.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.all_relations_with_rst(pdtb.setups.gum { encoder_lr: 3e-4, noise+: { piece_dropout: 0.1 } })
