"""Chooses docsets, and loads and keeps the records of one. Any stage may use it."""
