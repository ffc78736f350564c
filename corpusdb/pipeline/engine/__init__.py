"""The one step loop, the runs that it records with their inputs, and where it computes."""
