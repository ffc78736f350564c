"""Extractive summarization after Peyrard and Eckle-Kohler (2017). No SQL."""
