"""Training that starts from an exported model or from an archive."""
