"""The steps behind `oracle`, `generate`, `train`, `summarize` and `experiment`."""
