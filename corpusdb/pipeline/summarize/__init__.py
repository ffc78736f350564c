"""Trains and runs summarizers and oracles on a corpus, and repeats the 2017 experiment."""
