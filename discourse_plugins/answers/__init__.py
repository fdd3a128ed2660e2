"""What people ask of an analysis: tables, chunks and resolved text. All are pure functions."""
