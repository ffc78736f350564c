"""Lays rows out as the HTML report, as plots, and as tables for a paper."""
