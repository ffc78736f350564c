"""Scores: records and numbers in, numbers out."""
