"""Training sets with their splits and cards, the marked corpus, and the report's data."""
