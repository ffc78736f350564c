"""Writes a signature, which is the line that lists the settings behind a score."""

from corpusdb import __version__


def signature(metric: str, /, **settings: object) -> str:
    """Return a signature, such as `rouge-2|stem:yes|refs:4|corpusdb:0.3.0`."""
    shown = {
        key: {True: "yes", False: "no"}[v] if isinstance(v, bool) else v
        for key, v in settings.items()
    }
    fields = (f"{key}:{value}" for key, value in shown.items())
    return "|".join([metric, *fields, f"corpusdb:{__version__}"])
