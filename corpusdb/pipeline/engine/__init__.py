"""Runs a step over docsets, in one process or many, and records what was run."""
