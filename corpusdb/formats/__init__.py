"""Reads files into records, and writes records as files. Reading starts in `inputs.py`."""
