"""Walking folders and archives within the limits, and writing a file whole or not at all."""
