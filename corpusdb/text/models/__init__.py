"""Finds, downloads and runs the pretrained models, all of which are optional."""
