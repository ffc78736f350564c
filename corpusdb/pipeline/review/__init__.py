"""Serves the report's page live, and stores what people change in it."""
