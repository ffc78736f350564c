"""Sums up a docset's placements and picks as sentence-SCU links and sentence labels."""

from collections.abc import Mapping

from sqlalchemy import Connection, text

_LINKS = text("""
    INSERT INTO link (run_id, docset_id, sentence_id, scu_uid, votes)
    SELECT run_id, docset_id, sentence_id, scu_uid, count(DISTINCT annotation_id)
    FROM placement
    JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
    JOIN contributor ON contributor.id = contributor_part.contributor_id
    WHERE run_id = :run_id AND docset_id = :docset_id AND reason IS NULL AND scu_id IS NOT NULL
    GROUP BY run_id, docset_id, sentence_id, scu_uid
""")

# A negative needs a peer that showed three quarters of the words, and none of whose unplaced
# contributors could lie there.
_JUDGEMENTS = text("""
    INSERT INTO judgement (run_id, docset_id, sentence_id, label, picks)
    SELECT
        run_id,
        docset_id,
        sentence_id,
        CASE
            WHEN sentence_id IN (
                SELECT sentence_id FROM link WHERE run_id = :run_id AND docset_id = :docset_id
            ) THEN 'positive'
            WHEN count(CASE WHEN NOT in_doubt AND 4 * words_shown >= 3 * word_count THEN 1 END) > 0
                THEN 'negative'
            ELSE 'unjudged'
        END,
        count(*)
    FROM pick
    JOIN sentence ON sentence.id = pick.sentence_id
    WHERE run_id = :run_id AND docset_id = :docset_id
    GROUP BY run_id, docset_id, sentence_id
""")


def judge(connection: Connection, key: Mapping[str, int | None]) -> None:
    """Fill `link` and `judgement` for one run on one docset."""
    connection.execute(_LINKS, key)
    connection.execute(_JUDGEMENTS, key)
