-- One row for each sentence and SCU that people linked.
CREATE VIEW sentence_scu AS
SELECT
    current_run.dataset,
    current_run.docset,
    link.sentence_id,
    sentence.text,
    link.scu_uid,
    scu.label AS scu_label,
    scu.weight,
    link.votes,
    judgement.picks,
    docset_document.name AS document,
    sentence.position,
    link.source AS label_source
FROM current_run
JOIN link ON link.run_id = current_run.run_id AND link.docset_id = current_run.docset_id
JOIN judgement
    ON judgement.run_id = link.run_id
    AND judgement.docset_id = link.docset_id
    AND judgement.sentence_id = link.sentence_id
JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = link.sentence_id
JOIN docset_document
    ON docset_document.docset_id = link.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label'
