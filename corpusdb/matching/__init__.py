"""Places peer text in source text, with no SQL."""
