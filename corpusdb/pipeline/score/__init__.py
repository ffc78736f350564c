"""Scores summaries, stores the similarities that `ap` reads, and fits the judges."""
