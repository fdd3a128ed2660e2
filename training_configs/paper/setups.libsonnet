// Guz and Carenini (2020) have no word shapes. With them in the resolver, MultiTask alone would
// see them, since it starts from the resolver's encoder.
local setups = import '../lib/setups.libsonnet';

{
  ontonotes: setups.ontonotes { word_shapes: false },
  rst_dt: setups.rst_dt { word_shapes: false, coref_setup:: $.ontonotes },
}
