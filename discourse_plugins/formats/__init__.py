"""File formats, each to and from Document."""
