"""Runs `review`, which serves a page for annotating and stores what people change in it."""
