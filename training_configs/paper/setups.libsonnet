// Guz and Carenini (2020) use no word shapes. If the resolver had them, so would MultiTask, which
// starts from the resolver's encoder, and the three parsers could not be compared fairly.
local setups = import '../lib/setups.libsonnet';

{
  ontonotes: setups.ontonotes { word_shapes: false },
  rst_dt: setups.rst_dt { word_shapes: false, coref_setup:: $.ontonotes },
}
