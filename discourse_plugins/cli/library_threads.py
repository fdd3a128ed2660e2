"""Keeps NumPy and the tokenizer to one thread, since more would take cores from other --jobs."""

import os

_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


def limit_library_threads() -> None:
    """Call this before the libraries are imported, which is when they read their settings."""
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
