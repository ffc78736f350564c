"""Derives labels, annotations and edited pyramids from the log of people's work. No SQL is here."""
