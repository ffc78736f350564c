"""Turns bytes into text."""


def decode_bytes(data: bytes) -> tuple[str, str]:
    """Return the text, and the encoding that it was read in."""
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"
