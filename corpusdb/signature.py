"""The line of settings that stands beside each score."""

from corpusdb import __version__


def signature(metric: str, /, **settings: object) -> str:
    """Such as `rouge-2|stem:yes|refs:4|corpusdb:0.3.0`. Scores compare only if theirs agree."""
    shown = {
        key: {True: "yes", False: "no"}[v] if isinstance(v, bool) else v
        for key, v in settings.items()
    }
    fields = (f"{key}:{value}" for key, value in shown.items())
    return "|".join([metric, *fields, f"corpusdb:{__version__}"])
