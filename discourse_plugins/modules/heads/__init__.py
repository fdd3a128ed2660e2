"""Heads: each learns one layer from word vectors, and gives its decoder what it needs."""
