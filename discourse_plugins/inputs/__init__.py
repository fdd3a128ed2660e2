"""From text to what an encoder reads, for the models and the runtime alike."""
