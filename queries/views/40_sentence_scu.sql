-- One row for each sentence and SCU that people linked.
CREATE VIEW sentence_scu AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    sentence.id AS sentence_id,
    sentence.text,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    current_link.votes,
    current_pick.picks,
    docset_document.name AS document,
    sentence.position
FROM current_link
JOIN docset ON docset.id = current_link.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = current_link.scu_id
JOIN sentence ON sentence.id = current_link.sentence_id
JOIN docset_document
    ON docset_document.docset_id = docset.id AND docset_document.document_id = sentence.document_id
LEFT JOIN current_pick ON current_pick.docset_id = docset.id AND current_pick.sentence_id = sentence.id
