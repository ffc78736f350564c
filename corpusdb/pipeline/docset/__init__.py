"""Chooses docsets, and loads and stores their records, for all the stages."""
