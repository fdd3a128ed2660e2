"""Registered AllenNLP Predictors."""
