-- One row for each sentence of an annotated peer or reference, and each source sentence behind it.
-- A sentence that was not found in the source has one row, with no sentence_id.
CREATE VIEW summary_source AS
SELECT
    current_run.dataset,
    current_run.docset,
    coalesce(annotation.peer, pyramid_reference.author) AS peer,
    annotation.annotator,
    CASE WHEN EXISTS (
        SELECT 1 FROM summary
        WHERE summary.docset_id = its.docset_id AND author = annotation.peer AND role = 'peer'
    ) THEN 'peer' ELSE 'reference' END AS role,
    its.position,
    substr(
        coalesce(annotation.text, pyramid.text),
        coalesce(pyramid_reference.char_start, 0) + its.char_start + 1,
        its.char_end - its.char_start
    ) AS text,
    its.scu_count,
    docset_document.name AS document,
    its.sentence_id,
    its.annotation_id,
    its.char_start AS peer_start,
    its.char_end AS peer_end
FROM current_run
JOIN summary_sentence AS its
    ON its.run_id = current_run.run_id AND its.docset_id = current_run.docset_id
LEFT JOIN annotation ON annotation.id = its.annotation_id
LEFT JOIN pyramid_reference ON pyramid_reference.id = its.pyramid_reference_id
LEFT JOIN pyramid ON pyramid.id = pyramid_reference.pyramid_id
LEFT JOIN sentence ON sentence.id = its.sentence_id
LEFT JOIN docset_document
    ON docset_document.docset_id = its.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label'
