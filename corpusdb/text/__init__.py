"""Splits text into sentences, words, stems and propositions, and compares texts."""
