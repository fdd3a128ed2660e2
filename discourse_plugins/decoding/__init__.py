"""From scores to structures, in NumPy, for the models and the runtime alike."""
