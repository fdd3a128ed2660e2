// Relations between clauses: several in a sentence, with gaps, and no parse tree.
local pdtb = import 'lib/pdtb.libsonnet';

pdtb.clauses(pdtb.setups.sample)
