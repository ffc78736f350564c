"""Finds where the words of a peer lie in the source documents. This package has no SQL."""
