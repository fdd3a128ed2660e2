// The coreference resolver.
local setups = import 'setups.libsonnet';
local coref = import '../lib/coref.libsonnet';

coref(setups.ontonotes)
