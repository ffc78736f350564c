"""Writes the output formats, with one module for each."""
