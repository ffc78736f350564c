"""Derives labels, annotations and edited pyramids from the log of what people did in `review`."""
