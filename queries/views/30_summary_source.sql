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
        WHERE summary.docset_id = own.docset_id AND author = annotation.peer AND role = 'peer'
    ) THEN 'peer' ELSE 'reference' END AS role,
    own.position,
    substr(
        coalesce(annotation.text, pyramid.text),
        coalesce(pyramid_reference.char_start, 0) + own.char_start + 1,
        own.char_end - own.char_start
    ) AS text,
    own.scu_count,
    docset_document.name AS document,
    own.sentence_id,
    own.annotation_id,
    own.char_start AS peer_start,
    own.char_end AS peer_end
FROM current_run
JOIN summary_sentence AS own
    ON own.run_id = current_run.run_id AND own.docset_id = current_run.docset_id
LEFT JOIN annotation ON annotation.id = own.annotation_id
LEFT JOIN pyramid_reference ON pyramid_reference.id = own.pyramid_reference_id
LEFT JOIN pyramid ON pyramid.id = pyramid_reference.pyramid_id
LEFT JOIN sentence ON sentence.id = own.sentence_id
LEFT JOIN docset_document
    ON docset_document.docset_id = own.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label'
