"""Features, training data, oracles, summaries, and the 2017 paper's experiment."""
