-- One row for each sentence and SCU that people linked.
-- A verdict takes the place of the annotators' link, and alone it counts as one vote.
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
WHERE current_run.step = 'label' AND NOT EXISTS (
    SELECT 1 FROM verdict
    WHERE docset_id = link.docset_id AND sentence_id = link.sentence_id AND scu_uid = link.scu_uid
)
UNION ALL
SELECT
    dataset.name,
    docset.name,
    verdict.sentence_id,
    sentence.text,
    verdict.scu_uid,
    scu.label,
    scu.weight,
    coalesce(link.votes, 1),
    coalesce(judgement.picks, 0),
    docset_document.name,
    sentence.position,
    'corrected'
FROM verdict
JOIN docset ON docset.id = verdict.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = verdict.scu_id
JOIN sentence ON sentence.id = verdict.sentence_id
JOIN docset_document
    ON docset_document.docset_id = docset.id AND docset_document.document_id = sentence.document_id
LEFT JOIN judgement
    ON judgement.docset_id = docset.id
    AND judgement.sentence_id = sentence.id
    AND judgement.run_id = (
        SELECT run_id FROM current_run WHERE docset_id = docset.id AND step = 'label'
    )
LEFT JOIN link
    ON link.run_id = judgement.run_id AND link.docset_id = docset.id
    AND link.sentence_id = sentence.id AND link.scu_uid = verdict.scu_uid
WHERE verdict.is_positive
