"""Cuts a reference into facts, each a short sentence that stands alone. It is for English."""
