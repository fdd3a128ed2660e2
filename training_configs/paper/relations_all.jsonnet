// Every PDTB relation from raw text: explicit and implicit, inside sentences and between them.
local pdtb = import '../lib/pdtb.libsonnet';

pdtb.all_relations(pdtb.setups.pdtb3)
