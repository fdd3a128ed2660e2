"""Texts as people write them: their blocks, and their prose without the markup."""
