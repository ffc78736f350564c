"""Readers and writers: bytes to records and back, with no SQL."""
