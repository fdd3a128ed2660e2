"""Schedulers, callbacks, experiments and export."""
