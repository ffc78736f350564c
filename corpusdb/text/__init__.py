"""Sentences, words and letters."""
