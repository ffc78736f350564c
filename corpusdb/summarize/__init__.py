"""Makes extractive summaries, mostly after Peyrard and Eckle-Kohler (2017). It has no SQL."""
