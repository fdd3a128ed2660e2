"""Registered AllenNLP Models."""
