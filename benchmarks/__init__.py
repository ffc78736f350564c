"""Measures accuracy and speed on the licensed data beside the checkout."""
