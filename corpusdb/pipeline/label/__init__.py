"""Sentence labels that are traced, imported or a model's, and model-made pyramids."""

from corpusdb import moved

moved.serve(__name__)
