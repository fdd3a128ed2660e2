"""Corpora in their release layouts, each read into Documents."""
