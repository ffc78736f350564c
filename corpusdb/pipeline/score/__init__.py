"""Runs the commands that score, trace and compare summaries, and the one that fits judges."""
