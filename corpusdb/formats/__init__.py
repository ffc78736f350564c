"""Files to records and back, with no SQL. `inputs.py` is where reading starts."""
