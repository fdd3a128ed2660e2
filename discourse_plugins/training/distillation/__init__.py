"""Teaching a small model with what a larger one makes of unlabelled texts."""
