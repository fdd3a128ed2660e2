"""The document model and the structures on it. Free of torch."""
