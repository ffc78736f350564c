"""Holds the SQL for `check`. Each query but `SCORES` lists the places that have some fault."""

from corpusdb.pipeline.engine.step_table import STEPS


def _docsets(fault: str) -> str:
    return f"SELECT name FROM docset WHERE EXISTS ({fault}) ORDER BY name"


def _runs(which: str, fault: str) -> str:
    """Return a query for the runs and docsets with a fault.

    In `fault`, `member` is one such pair.
    """
    return f"""
        SELECT docset.name || ' in run ' || run.id
        FROM run_docset AS member
        JOIN run ON run.id = member.run_id
        JOIN docset ON docset.id = member.docset_id
        WHERE {which} AND ({fault})
        ORDER BY run.id, docset.name
    """


def _of_member(table: str) -> str:
    return f"{table}.run_id = member.run_id AND {table}.docset_id = member.docset_id"


def _same(first: str, second: str) -> str:
    """Return the condition that two queries give different rows."""
    return f"EXISTS ({first} EXCEPT {second}) OR EXISTS ({second} EXCEPT {first})"


FILES = (
    *(
        f"SELECT '{table} ' || {name} FROM {table}"
        f" WHERE NOT EXISTS (SELECT 1 FROM file_record WHERE {table}_id = {table}.id)"
        " AND checksum NOT LIKE 'study:%'"
        for table, name in (("document", "name"), ("annotation", "peer"), ("topic", "docset_name"))
    ),
    _docsets("""
        SELECT 1 FROM source_file JOIN file_record ON source_file_id = source_file.id
        WHERE docset_id = docset.id AND NOT docset_is_guess AND document_id IS NOT NULL
            AND NOT EXISTS (
                SELECT 1 FROM docset_document
                WHERE docset_id = docset.id AND document_id = file_record.document_id
            )
    """),
)

# An SCU whose contributors are counted but not known has no rows of them.
PYRAMIDS = (
    _docsets("""
        SELECT 1 FROM pyramid JOIN scu ON pyramid_id = pyramid.id
        WHERE docset_id = docset.id AND nullif((
            SELECT count(*) FROM contributor
            WHERE scu_id = scu.id AND coalesce(annotation_id, 0) = 0
        ), 0) <> weight
    """),
    _docsets("""
        SELECT 1 FROM pyramid
        WHERE docset_id = docset.id
            AND NOT EXISTS (SELECT 1 FROM docset_scu WHERE docset_id = docset.id)
    """),
    _docsets("""
        SELECT 1 FROM annotation
        JOIN contributor ON annotation_id = annotation.id
        LEFT JOIN contributor_part ON contributor_id = contributor.id
        WHERE docset_id = docset.id
            AND (contributor_part.id IS NULL OR char_end > length(annotation.text))
    """),
)

SCORES = """
    SELECT docset.name AS docset, peer, pyramid_id, reference_count, weight_sum, modified_score, (
        SELECT coalesce(sum(weight), 0) FROM scu
        WHERE id IN (SELECT scu_id FROM contributor WHERE annotation_id = annotation.id)
    ) AS found
    FROM annotation
    JOIN pyramid ON pyramid.id = pyramid_id
    JOIN docset ON docset.id = annotation.docset_id
    ORDER BY pyramid_id, annotation.id
"""

_TRACED = """run.settings IN ('{"matcher": "span"}', '{"matcher": "copeck"}')"""
_PARTS = """
    SELECT contributor_part.id FROM annotation
    JOIN contributor ON annotation_id = annotation.id
    JOIN contributor_part ON contributor_id = contributor.id
    WHERE annotation.docset_id = member.docset_id
"""
_VOTES = f"""
    SELECT sentence_id, scu_uid, count(DISTINCT annotation_id) FROM placement
    JOIN contributor_part ON contributor_part.id = contributor_part_id
    JOIN contributor ON contributor.id = contributor_id
    WHERE {_of_member("placement")} AND reason IS NULL AND scu_id IS NOT NULL
        AND scu_uid IN (SELECT uid FROM docset_scu WHERE docset_id = member.docset_id)
    GROUP BY sentence_id, scu_uid
"""
_ASTRAY = f"""EXISTS (
    SELECT 1 FROM placement JOIN sentence ON sentence.id = sentence_id
    WHERE {_of_member("placement")}
    AND (source_start < char_start OR source_end > char_end OR NOT EXISTS (
        SELECT 1 FROM docset_document
        WHERE docset_id = member.docset_id AND document_id = sentence.document_id
    ))
)"""


def _select(columns: str, table: str) -> str:
    return f"SELECT {columns} FROM {table} WHERE {_of_member(table)}"


_POSITIVE = _select("sentence_id", "judgement") + " AND label = 'positive'"
_PICKS = _select("sentence_id, count(*)", "pick") + " GROUP BY sentence_id"
_LABEL_FAULTS = (
    _same(_PARTS, _select("contributor_part_id", "placement")),
    _ASTRAY,
    _same(_VOTES, _select("sentence_id, scu_uid, votes", "link")),
    _same(_POSITIVE, _select("sentence_id", "link")),
    _same(_PICKS, _select("sentence_id, picks", "judgement")),
)
LABELS = (_runs(_TRACED, " OR ".join(_LABEL_FAULTS)),)

_SENTENCES = (
    "SELECT sentence.id FROM docset_document JOIN sentence USING (document_id)"
    " WHERE docset_id = member.docset_id"
)
_BODY = f"{_SENTENCES} AND NOT is_headline"
_ROWS_FOR = {"sentence": _SENTENCES, "body sentence": _BODY}


def _lacks_rows(table: str, one_for_each: str) -> str:
    if one_for_each == "docset":
        return f"NOT EXISTS ({_select('1', table)})"
    return _same(_ROWS_FOR[one_for_each], _select("sentence_id", table))


MODELS = (
    *(
        _runs(f"step = '{step}'", _lacks_rows(rows.table, rows.one_for_each))
        for step, rows in STEPS.items()
        if rows.table
    ),
    _runs(
        "step = 'train'", "NOT EXISTS (SELECT 1 FROM learned_model WHERE run_id = member.run_id)"
    ),
)
