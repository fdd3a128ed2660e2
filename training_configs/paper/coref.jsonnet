// The coreference resolver.
local setups = import '../lib/setups.libsonnet';
local coref = import '../lib/coref.libsonnet';

coref(setups.ontonotes)
