-- One row for each sentence and SCU that an Ottawa .scu file links.
-- A sentence that it calls negative has one row, with no scu_uid.
CREATE VIEW sentence_scu_ottawa AS
SELECT
    current_run.dataset,
    current_run.docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    judgement.label,
    link.scu_uid,
    judgement.picks,
    judgement.source AS label_source
FROM current_run
JOIN judgement
    ON judgement.run_id = current_run.run_id AND judgement.docset_id = current_run.docset_id
JOIN sentence ON sentence.id = judgement.sentence_id
JOIN docset_document
    ON docset_document.docset_id = judgement.docset_id
    AND docset_document.document_id = sentence.document_id
LEFT JOIN link
    ON link.run_id = judgement.run_id
    AND link.docset_id = judgement.docset_id
    AND link.sentence_id = sentence.id
WHERE current_run.step = 'ottawa' AND judgement.label <> 'unjudged'
