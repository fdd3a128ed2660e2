"""Scores of predicted documents against gold ones."""
