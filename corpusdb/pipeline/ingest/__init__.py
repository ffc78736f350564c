"""Stores input files in the corpus: finds each file's docset, and writes its records."""
