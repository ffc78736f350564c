"""Training sets with their splits and cards, the marked corpus, and the report's data."""

from corpusdb import moved

moved.serve(__name__)
