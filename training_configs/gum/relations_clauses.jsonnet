// Relations between clauses: several in a sentence, with gaps, and no parse tree.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.clauses_with_rst(pdtb.setups.gum { encoder_lr: 3e-4, window: 160 })
