"""Sentence labels that are traced, imported or a model's, and model-made pyramids."""
