"""Sentences, words, stems, propositions and the similarities between texts."""
