-- One row for each part of a peer's contributor and each place that it has in the source.
-- An unplaced part has one row, with a reason.
CREATE VIEW contributor_source AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer,
    annotation.annotator,
    contributor.scu_uid,
    contributor.id AS contributor_id,
    contributor_part.label AS text,
    docset_document.name AS document,
    placement.sentence_id,
    placement.source_start,
    placement.source_end,
    placement.method,
    placement.similarity,
    CASE WHEN placement.id IS NULL THEN 'not labelled' ELSE placement.reason END AS reason,
    annotation.id AS annotation_id,
    contributor_part.id AS part_id,
    contributor_part.char_start AS peer_start,
    contributor_part.char_end AS peer_end
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN contributor ON contributor.annotation_id = annotation.id
JOIN contributor_part ON contributor_part.contributor_id = contributor.id
LEFT JOIN placement
    ON placement.contributor_part_id = contributor_part.id
    AND EXISTS (
        SELECT 1
        FROM current_run
        WHERE run_id = placement.run_id AND docset_id = placement.docset_id AND step = 'label'
    )
LEFT JOIN sentence ON sentence.id = placement.sentence_id
LEFT JOIN docset_document
    ON docset_document.docset_id = docset.id AND docset_document.document_id = sentence.document_id
