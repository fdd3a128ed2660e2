"""AllenNLP Metrics over the scoring package."""
