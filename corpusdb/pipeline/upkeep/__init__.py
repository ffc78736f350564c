"""Looks after a corpus: `status`, `check` and `remove`."""
