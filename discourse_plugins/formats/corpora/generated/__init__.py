"""Texts that are written from patterns, to teach the coreference that any reader gets right."""
