"""Finds the files in folders and archives, and writes a file whole or not at all."""
