"""The `discourse` command."""
