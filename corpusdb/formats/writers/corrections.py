"""Makes the key of a verdict, which holds its time and shows if its exported row was edited."""

from corpusdb.checksums import checksum
from corpusdb.records import Anchor, Correction


def key_of(correction: Correction) -> str:
    """Return a verdict's key. A spreadsheet leaves it alone, but would rewrite `made_at`."""
    # An SCU that is reworded takes its verdicts along, and they keep their keys.
    place = tuple(Anchor.parse(correction.anchor))[:-1]
    said = correction.position, correction.scu_uid, correction.label, correction.made_at
    kind = (
        []
        if correction.is_adjudication is None
        else [correction.is_adjudication, correction.undoes]
    )
    return f"at{correction.made_at}#{checksum(place, said, *kind)[:12]}"


def time_in(key: str) -> str:
    """Return the `made_at` of a key."""
    return key.removeprefix("at").partition("#")[0]
