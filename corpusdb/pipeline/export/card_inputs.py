"""Lists the checksums of an export's input files, for its data card."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, text

from corpusdb.db.batch import streamed
from corpusdb.formats.files.locations import path_parts
from corpusdb.pipeline.docset.selection import StoredDocset

# A card stays small: a longer list of checksums is summed up by docset, and then by dataset.
_LONGEST_LIST = 200
_FILES = text("""
    SELECT whole.sha256, whole.path, given.docset_id
    FROM (
        SELECT docset_id, id AS file_id FROM source_file WHERE docset_id IS NOT NULL
        UNION ALL
        SELECT docset.id, source_file_id FROM docset JOIN file_record USING (topic_id)
        UNION ALL
        SELECT docset_id, source_file_id FROM docset_document JOIN file_record USING (document_id)
        WHERE is_by_topic
        UNION ALL
        -- A line-aligned folder's files serve all its docsets, some through another's sections.
        SELECT docset.id, source_file.id FROM source_file JOIN docset USING (dataset_id)
        WHERE docset_id IS NULL AND section IS NULL
            AND (lower(path) LIKE '%.txt' OR lower(path) LIKE '%.label')
    ) AS given
    JOIN source_file AS part ON part.id = given.file_id
    JOIN source_file AS whole
        ON whole.path
            = substr(part.path, 1, length(part.path) - coalesce(length(part.section) + 1, 0))
        AND whole.chosen_dataset = part.chosen_dataset
    WHERE part.sha256 IS NOT NULL AND whole.sha256 IS NOT NULL
    ORDER BY 1
""")


def input_checksums(connection: Connection, chosen: Sequence[StoredDocset]) -> dict[str, Any]:
    """Return the card's `inputs`.

    A sum is the checksum of the files' distinct checksums, in order and one to a line.
    """
    by_docset = len(chosen) <= _LONGEST_LIST
    keys = {each.id: "/".join(each[:2]) if by_docset else each.dataset for each in chosen}
    total, sums = hashlib.sha256(), defaultdict[str, Any](hashlib.sha256)
    count, listed = 0, list[tuple[str, str]]()
    rows = (row for row in streamed(connection, _FILES) if row.docset_id in keys)
    for sha256, group in groupby(rows, lambda row: row.sha256):
        uses = {(path_parts(row.path)[-1], keys[row.docset_id]) for row in group}
        for digest in (total, *(sums[key] for key in {key for _, key in uses})):
            digest.update(f"{sha256}\n".encode())
        count += len(names := {name for name, _ in uses})
        listed += [(name, sha256) for name in names if count <= _LONGEST_LIST]

    found: dict[str, Any] = {"files": count, "sha256": total.hexdigest()}
    if count <= _LONGEST_LIST:
        return found | {"by_file": [{"name": n, "sha256": sha256} for n, sha256 in sorted(listed)]}
    summed = {key: sums[key].hexdigest() for key in keys.values()}
    return found | {"by_docset" if by_docset else "by_dataset": summed}
