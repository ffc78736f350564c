"""Cuts an English reference into facts, each a short sentence that stands alone."""
