"""Exports training sets with their splits and data cards, and gathers the data for the report."""
