"""RST trees, relations inside sentences and coreference."""
